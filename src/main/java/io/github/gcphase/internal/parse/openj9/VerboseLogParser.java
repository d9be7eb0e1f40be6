package io.github.gcphase.internal.parse.openj9;

import io.github.gcphase.internal.core.event.Event;
import io.github.gcphase.internal.parse.LineSplitter;
import io.github.gcphase.internal.parse.LogParser;
import io.github.gcphase.internal.parse.UnparsedPauses;
import java.util.function.Consumer;
import java.util.function.LongUnaryOperator;

/** Parses OpenJ9's verbose GC log incrementally, from chunks of any size. */
public final class VerboseLogParser implements LogParser {
  private final StanzaParser stanzas;
  private final TagReader tags;
  private final UnparsedPauses unparsed = new UnparsedPauses();
  private final LineSplitter splitter;

  /** Emits times on the log's own clock. */
  public VerboseLogParser(Consumer<Event> sink) {
    this(sink, LongUnaryOperator.identity(), false);
  }

  /**
   * Emits times converted by {@code clock}.
   *
   * @param startsMidLog whether to skip a pause that began before the first byte
   */
  public VerboseLogParser(Consumer<Event> sink, LongUnaryOperator clock, boolean startsMidLog) {
    stanzas = new StanzaParser(sink, clock, startsMidLog);
    tags = new TagReader(StanzaParser.NAMES, stanzas::read);
    splitter = new LineSplitter(tags::line);
  }

  @Override
  public void line(byte[] bytes, int from, int to) {
    tags.line(bytes, from, to);
    // Tags are parsed in batches, but the caller asks after each line which format this is.
    if (stanzas.firstId < 0) {
      tags.flush();
    }
  }

  @Override
  public void skip() {
    tags.flush();
    stanzas.skip();
  }

  @Override
  public void finish() {
    endFile();
  }

  /** Always none: a damaged pause is in {@link #damagedTags}. */
  @Override
  public UnparsedPauses unparsedPauses() {
    return unparsed;
  }

  @Override
  public void feed(byte[] bytes, int offset, int length) {
    splitter.feed(bytes, offset, offset + length);
    tags.flush();
  }

  /** Ends a file, whose last line may lack its line feed. More files may follow. */
  public void endFile() {
    splitter.finish();
    tags.flush();
  }

  /** The id of the first stanza, or unknown until the input is recognised as a verbose log. */
  public long firstId() {
    return stanzas.firstId;
  }

  @Override
  public long time() {
    return stanzas.stamps.latest();
  }

  /**
   * Whether the log is from {@code -Xgcpolicy:metronome}. It logs only summaries of its short
   * pauses, so the events do not hold its pauses.
   */
  public boolean isMetronome() {
    return stanzas.metronome;
  }

  /** Whether the log so far ends inside a pause. */
  public boolean isInPause() {
    return stanzas.isInPause();
  }

  public long overlongLines() {
    return splitter.overlong();
  }

  /** Tags that were skipped for being cut short or malformed. */
  public long damagedTags() {
    return stanzas.damaged;
  }

  /** The number of concurrent markings that were halted and finished in a pause. */
  public long halts() {
    return stanzas.halts;
  }

  /**
   * The number of {@code gc-end} stanzas in parsed pauses: an upper bound for the GC beans' counts.
   */
  public long increments() {
    return stanzas.increments;
  }
}
