package io.github.gcphase.lives;

/** Decides when to collect, and what a collection leaves, as one of HotSpot's collectors does. */
interface SimulatedCollector {
  void runToNextCollection();

  /** An allocation has failed: collects all it can, and then again without the soft references. */
  void clearSoftReferences();
}
