package io.github.gcphase.lives;

/** Writes a unified GC log, and keeps its clock and its GC ids. Sizes are in MiB. */
final class LogWriter {
  private final Service service;
  private final boolean write;
  private final StringBuilder text = new StringBuilder();
  private double now = 0.01;
  private double paused;
  private int nextId;

  /** Without {@code write}, it only keeps the time. */
  LogWriter(Service service, boolean write) {
    this.service = service;
    this.write = write;
    nextId = service.rotated() ? 1000 : 0;
  }

  double now() {
    return now;
  }

  double pausedSeconds() {
    return paused;
  }

  String text() {
    return text.toString();
  }

  int nextId() {
    return nextId++;
  }

  void pass(double seconds) {
    now += seconds;
  }

  void pause(double millis) {
    now += millis / 1000;
    paused += millis / 1000;
  }

  /** A line that only the JVM's start has. */
  void init(String tags, String message) {
    if (!service.rotated()) {
      line(tags, message);
    }
  }

  /** The banner and the facts that JDK 17 and later log at their start. */
  void start(String collector, String version, String heapPrefix, double initial) {
    init("gc", "Using " + collector);
    init("gc,init", "Version: " + version + " (release)");
    init("gc,init", "CPUs: " + service.cpus() + " total, " + service.cpus() + " available");
    init("gc,init", "Memory: " + m(service.heap() * 3));
    init("gc,init", heapPrefix + "Initial Capacity: " + m(initial));
    init("gc,init", heapPrefix + "Max Capacity: " + m(service.heap()));
  }

  void line(String tags, String message) {
    if (write) {
      text.append('[').append(decimal(now)).append("s][info][").append(tags).append("] ");
      text.append(message).append('\n');
    }
  }

  void line(String tags, int id, String message) {
    if (write) {
      line(tags, "GC(" + id + ") " + message);
    }
  }

  /** Ends a pause of a collector that logs its CPU time. */
  void pauseEnd(int id, String nameAndSizes, double millis) {
    int threads = service.collector() == Gc.SERIAL ? 1 : service.cpus();
    line("gc", id, nameAndSizes + " " + decimal(millis) + "ms");
    line("gc,cpu", id, "User=" + cpu(millis * threads * 0.9) + " Sys=0.00s Real=" + cpu(millis));
  }

  /** A pause with no lines between its start and its end. */
  void wholePause(int id, String name, String sizes, double millis) {
    line("gc,start", id, name);
    pause(millis);
    pauseEnd(id, name + " " + sizes, millis);
  }

  /** The time since then, as the end of a concurrent phase has it. */
  String since(double start) {
    return decimal((now - start) * 1000) + "ms";
  }

  static String change(double before, double after, double committed) {
    return m(before) + "->" + m(after) + "(" + m(committed) + ")";
  }

  static String m(double size) {
    return (long) size + "M";
  }

  static String k(double size) {
    return (long) (size * 1024) + "K";
  }

  static String decimal(double value) {
    long thousandths = Math.round(value * 1000);
    return thousandths / 1000 + "." + Long.toString(1000 + thousandths % 1000).substring(1);
  }

  private static String cpu(double millis) {
    String seconds = decimal(Math.round(millis / 10) / 100.0);
    return seconds.substring(0, seconds.length() - 1) + "s";
  }
}
