package io.github.gcphase.internal.tools.replay.open;

import com.google.common.io.ByteSource;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.util.List;

/**
 * A file, a file of an archive, or what came through a pipe.
 *
 * @param named whether the user named it, and it was not found in a folder or an archive
 */
public record Input(String name, ByteSource stored, long modifiedMillis, boolean named) {
  /** Opens it without its compression. */
  public InputBytes open() throws IOException {
    return new InputBytes(stored.openStream()).decompressed();
  }

  /** Returns an exception of the same kind whose message names this input. */
  public IOException failure(IOException e) {
    String cause = e instanceof AccessDeniedException ? "permission denied" : e.getMessage();
    String message = "cannot read " + name + ": " + cause;
    if (e instanceof NotALogException) {
      return new NotALogException(message);
    }
    return e instanceof LimitException ? new LimitException(message) : new IOException(message, e);
  }

  /** Names the first, and counts the others. */
  public static String names(List<Input> inputs) {
    long others = inputs.stream().map(Input::name).distinct().count() - 1;
    return inputs.get(0).name + (others == 0 ? "" : " and " + others + " more");
  }
}
