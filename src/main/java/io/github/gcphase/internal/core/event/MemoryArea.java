package io.github.gcphase.internal.core.event;

/** A part of the JVM's memory that can run out. */
public enum MemoryArea {
  OLD_GENERATION,
  METASPACE,
  PERM_GEN,
  /** Direct buffers, which {@code MaxDirectMemorySize} limits. */
  DIRECT,
  CODE_CACHE,
  /** What the process holds outside the Java heap. It counts against the container's limit. */
  NON_HEAP
}
