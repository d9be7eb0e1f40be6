package io.github.gcphase.bench;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.locks.LockSupport;

/**
 * The target of the progress benchmark. In each round its live set jumps to a random size between
 * one and three times the least, a tenth of it is replaced, and a collection is requested. It uses
 * the JDK alone.
 */
public final class ProgressWorkload {
  /** What the live set is made of. Each makes pieces of about a megabyte. */
  enum Shape {
    TREES(30),
    MAPS(40),
    BUFFERS(130),
    LISTS(35),
    GRAPH(25),
    DOCUMENTS(45);

    /** The smallest live set, such that collections of all shapes take a like time. */
    final int leastPieces;

    Shape(int leastPieces) {
      this.leastPieces = leastPieces;
    }
  }

  private record Node(Object left, Object right) {}

  private record Row(long id, String name, Object values) {}

  static volatile Object sink;

  private final Shape shape;
  private final Random random;
  private final List<Object> live = new ArrayList<>();

  private ProgressWorkload(Shape shape, long seed) {
    this.shape = shape;
    this.random = new Random(seed);
  }

  /**
   * Takes a shape, a number of rounds and a seed. Starts at one byte of input, ends at the next.
   */
  public static void main(String[] args) throws IOException {
    ProgressWorkload workload =
        new ProgressWorkload(Shape.valueOf(args[0]), Long.parseLong(args[2]));
    System.out.println("ready");
    System.in.read();
    Thread requests = new Thread(ProgressWorkload::serveRequests);
    requests.setDaemon(true);
    requests.start();
    for (int i = Integer.parseInt(args[1]); i > 0; i--) {
      workload.change();
      System.gc();
    }
    requests.interrupt();
    System.out.println("done");
    System.in.read();
  }

  /** Keeps allocating while a concurrent cycle runs. */
  private static void serveRequests() {
    while (!Thread.interrupted()) {
      for (int i = 0; i < 200; i++) {
        sink = new byte[500];
      }
      LockSupport.parkNanos(2_000_000);
    }
  }

  private void change() {
    int pieces = shape.leastPieces + random.nextInt(2 * shape.leastPieces + 1);
    while (live.size() > pieces) {
      live.remove(random.nextInt(live.size()));
    }
    while (live.size() < pieces) {
      live.add(piece());
    }
    for (int i = 0; i < pieces / 10; i++) {
      live.set(random.nextInt(pieces), piece());
    }
    for (int i = random.nextInt(100_000); i > 0; i--) {
      sink = new byte[1000];
    }
  }

  private Object piece() {
    return switch (shape) {
      case TREES -> tree(15);
      case MAPS -> map();
      case BUFFERS -> buffers();
      case LISTS -> list();
      case GRAPH -> graph();
      case DOCUMENTS -> documents();
    };
  }

  private static Node tree(int depth) {
    return depth == 1 ? new Node(null, null) : new Node(tree(depth - 1), tree(depth - 1));
  }

  private Object map() {
    Map<String, Row> rows = new HashMap<>();
    for (int i = 0; i < 6000; i++) {
      String name = Integer.toHexString(random.nextInt());
      rows.put(name, new Row(i, name, new double[4]));
    }
    return rows;
  }

  private Object buffers() {
    byte[][] buffers = new byte[2500][];
    for (int i = 0; i < buffers.length; i++) {
      buffers[i] = new byte[16 + random.nextInt(768)];
    }
    return buffers;
  }

  @SuppressWarnings("JdkObsolete") // The long chain is the point.
  private static Object list() {
    List<Long> list = new LinkedList<>();
    for (long i = 0; i < 20_000; i++) {
      list.add(i);
    }
    return list;
  }

  private Object graph() {
    Object[][] nodes = new Object[20_000][6];
    for (Object[] node : nodes) {
      for (int i = 0; i < node.length; i++) {
        node[i] = nodes[random.nextInt(nodes.length)];
      }
    }
    return nodes;
  }

  private Object documents() {
    Map<Integer, List<Object>> documents = new TreeMap<>();
    for (int i = 0; i < 1200; i++) {
      List<Object> fields = new ArrayList<>();
      for (int j = random.nextInt(16); j >= 0; j--) {
        fields.add(j % 3 == 0 ? new int[random.nextInt(60)] : "x".repeat(2 + random.nextInt(50)));
      }
      documents.put(random.nextInt(), fields);
    }
    return documents;
  }
}
