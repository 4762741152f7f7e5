/** The stored queue: START, RETRIEVE and CANCEL, and the engine that claims and runs entries. */
@NullMarked
package dev.offshoot.internal.queue;

import org.jspecify.annotations.NullMarked;
