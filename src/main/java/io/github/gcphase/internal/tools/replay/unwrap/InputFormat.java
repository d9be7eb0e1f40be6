package io.github.gcphase.internal.tools.replay.unwrap;

/** The formats that have a parser. */
public enum InputFormat {
  UNIFIED,
  JDK8,
  OPENJ9,
  JFR
}
