package io.github.gcphase.internal.source.vmlog;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class LogFolderTest {
  @TempDir Path place;

  @Test
  void closeRemovesTheFolderWithItsArchives() throws IOException {
    try (LogFolder folder = create()) {
      Files.createFile(folder.path().resolve("gc.log"));
      Files.createFile(folder.path().resolve("gc.log.0"));
      assertThat(folder.path()).hasParent(place);
    }
    assertThat(place).isEmptyDirectory();
  }

  @Test
  void theFirstPlaceThatWorksIsTaken() throws IOException {
    Path missing = place.resolve("missing");
    try (LogFolder folder = LogFolder.create(List.of(missing, place), "gcphase-")) {
      assertThat(folder.path()).hasParent(place);
    }
    assertThatIOException()
        .isThrownBy(() -> LogFolder.create(List.of(missing), "gcphase-"))
        .withMessage("no writable folder: " + missing + " (no such folder)");
  }

  @Test
  void onlyUnlockedFoldersWithOurNamesAreStale() throws IOException {
    Path stale = folder("gcphase-1-2-3", "lock", "gc.log", "gc.log.2");
    Path locked = folder("gcphase-4-5-6", "lock", "gc.log");
    Path foreign = folder("gcphase-notes", "lock", "gc.log");
    try (FileChannel channel = FileChannel.open(locked.resolve("lock"), StandardOpenOption.WRITE);
        FileLock held = channel.lock();
        LogFolder first = create();
        LogFolder second = create()) {
      assertThat(stale).doesNotExist();
      assertThat(locked.resolve("gc.log")).exists();
      assertThat(foreign.resolve("gc.log")).exists();
      assertThat(first.path()).exists().isNotEqualTo(second.path());
    }
  }

  @Test
  void aFolderWithoutALockIsStaleOnlyOnceItIsOld() throws IOException {
    Path beingMade = folder("gcphase-1-2-3", "lock.new");
    Path abandoned = folder("gcphase-4-5-6", "lock.new");
    Files.setLastModifiedTime(abandoned, FileTime.from(Instant.now().minusSeconds(7200)));
    create().close();
    assertThat(beingMade).exists();
    assertThat(abandoned).doesNotExist();
  }

  @Test
  void aLogThatARecordMayNeedIsLeftToItsOwnServiceForAnHour() throws IOException {
    String orders = LogFolder.agentPrefix(Path.of("orders"));
    Path recent = folder(orders + "1-2-3", "lock", "gc.log");
    Path old = folder(orders + "4-5-6", "lock");
    Files.setLastModifiedTime(old.resolve("lock"), FileTime.from(Instant.now().minusSeconds(7200)));
    create().close();
    LogFolder.create(List.of(place), LogFolder.agentPrefix(Path.of("billing"))).close();
    assertThat(recent.resolve("gc.log")).exists();
    assertThat(old).doesNotExist();
    LogFolder.create(List.of(place), orders).close();
    assertThat(place).isEmptyDirectory();
  }

  @Test
  void filesOfOthersAreNeverRemoved() throws IOException {
    Path stale = folder("gcphase-1-2-3", "lock", "notes.txt");
    create().close();
    assertThat(stale.resolve("notes.txt")).exists();
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void linksAreNotFollowed() throws IOException {
    Path victim = folder("victim", "lock", "gc.log");
    Files.createSymbolicLink(place.resolve("gcphase-1-2-3"), victim);
    Path stale = folder("gcphase-4-5-6", "lock");
    Files.createSymbolicLink(stale.resolve("gc.log"), victim.resolve("gc.log"));
    create().close();
    assertThat(stale).doesNotExist();
    assertThat(victim.resolve("gc.log")).exists();
  }

  private LogFolder create() throws IOException {
    return LogFolder.create(List.of(place), "gcphase-");
  }

  private Path folder(String name, String... files) throws IOException {
    Path folder = Files.createDirectory(place.resolve(name));
    for (String file : files) {
      Files.createFile(folder.resolve(file));
    }
    return folder;
  }
}
