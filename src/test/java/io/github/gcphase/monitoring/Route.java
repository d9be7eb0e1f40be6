package io.github.gcphase.monitoring;

/** The two ways to a JVM's beans. */
enum Route {
  AGENT,
  SERVE
}
