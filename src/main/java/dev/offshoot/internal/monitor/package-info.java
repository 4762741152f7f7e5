/** Watches the engine: statistics, recent tasks, health, spans and log context. */
@NullMarked
package dev.offshoot.internal.monitor;

import org.jspecify.annotations.NullMarked;
