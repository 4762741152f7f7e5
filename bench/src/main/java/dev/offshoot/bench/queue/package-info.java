/** Offshoot's stored queue and its peers behind one interface, and the trials that time them. */
@NullMarked
package dev.offshoot.bench.queue;

import org.jspecify.annotations.NullMarked;
