package io.github.gcphase.internal.agent;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.gcphase.Detail;
import io.github.gcphase.internal.core.options.Options;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OptionsParserTest {
  @TempDir Path dir;

  @Test
  void parsesEveryOption() {
    Options options =
        OptionsParser.parse("detail=basic, WINDOW=1,5 min,dir=/a b,delay=2s,pausethreshold=250,");
    assertThat(options)
        .isEqualTo(
            new Options(
                Detail.BASIC,
                Duration.ofSeconds(90),
                Path.of("/a b"),
                Duration.ofSeconds(2),
                Duration.ofMillis(250)));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "detial=off | unknown option 'detial'",
        "detail=most | detail must be off, basic or full",
        "detail | detail must be",
        "window=300 | window must be a time",
        "window=1ms | window must be from 1s",
        "window=999999999h | window must be from 1s",
        "delay=-1s | delay must be a time",
        "pauseThreshold=1,500ms | pauseThreshold must be a time",
        "config=/no/such/file | config=/no/such/file does not exist"
      })
  void namesTheBadOptionAndTheValidOnes(String text, String message) {
    assertThatThrownBy(() -> OptionsParser.parse(text))
        .hasMessageContaining(message)
        .hasMessageEndingWith(
            "valid options: detail, window, dir, delay, pauseThreshold, record, autoSample, debug, config");
  }

  @Test
  void theMessageIsOneLine() {
    assertThatThrownBy(() -> OptionsParser.parse("a\nb\u001b=1"))
        .hasMessageStartingWith("unknown option 'a b '");
  }

  @Test
  void readsAFileAsWindowsSavesItAndTheCommandLineWins() throws IOException {
    Path file =
        Files.writeString(
            dir.resolve("c"),
            "\uFEFFDetail = Off \r\n\r\n# note\r\nwindow: 2,5s\r\ndelay=1s\r\ndir=C:\\temp\\new\r\n");
    assertThat(OptionsParser.parse("delay=0,config=" + file))
        .isEqualTo(
            new Options(
                Detail.OFF,
                Duration.ofMillis(2500),
                Path.of("C:\\temp\\new"),
                Duration.ZERO,
                Options.DEFAULTS.pauseThreshold()));
  }

  @Test
  void attachPassesOnOnlyWhatTheAgentReadsBack() throws IOException {
    Options options = OptionsParser.parse("detail=off,window=90s,delay=0,dir=" + dir);
    assertThat(OptionsParser.parse(OptionsParser.format(options))).isEqualTo(options);
    Options comma =
        OptionsParser.parse("config=" + Files.writeString(dir.resolve("c"), "dir=/a,b"));
    assertThatThrownBy(() -> OptionsParser.format(comma)).hasMessageContaining("comma");
  }

  @Test
  void refusesAHugeFile() throws IOException {
    Path file = Files.writeString(dir.resolve("c"), "#".repeat(70_000));
    assertThatThrownBy(() -> OptionsParser.parse("config=" + file))
        .hasMessageContaining("at most 64 KB");
  }

  @Test
  void theSampleFileShowsEveryOptionAtItsDefault() throws IOException {
    Path sample = Path.of("config/gcphase.properties");
    assertThat(OptionsParser.parse("config=" + sample)).isEqualTo(Options.DEFAULTS);
    for (String key : OptionsParser.KEYS) {
      assertThat(sample).content().contains(key + "=");
    }
  }
}
