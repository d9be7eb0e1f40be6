package io.github.gcphase.internal.tools.server;

import java.util.LinkedHashSet;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * Bounds the clients that hold a thread each. At the bound the oldest is disconnected: refusing the
 * newest would let clients that stall shut out all others.
 */
public final class ClientLimit<T> {
  /** Far more than the monitoring programs and consoles of one JVM use at once. */
  public static final int MAX_CLIENTS = 64;

  private final Set<T> clients = new LinkedHashSet<>();
  private final Predicate<T> hasLeft;
  private final Consumer<T> disconnect;

  public ClientLimit(Predicate<T> hasLeft, Consumer<T> disconnect) {
    this.hasLeft = hasLeft;
    this.disconnect = disconnect;
  }

  public synchronized void add(T client) {
    clients.removeIf(hasLeft);
    clients.add(client);
    if (clients.size() > MAX_CLIENTS) {
      T oldest = clients.iterator().next();
      clients.remove(oldest);
      disconnect.accept(oldest);
    }
  }

  /** Once this returns, the client will not be disconnected. */
  public synchronized void remove(T client) {
    clients.remove(client);
  }
}
