/**
 * Long lives of JVMs whose true live set is known, and a scorer of the findings on them. A life is
 * a GC log, generated from a seed or recorded from a real JVM, which goes through the real parser.
 */
package io.github.gcphase.lives;
