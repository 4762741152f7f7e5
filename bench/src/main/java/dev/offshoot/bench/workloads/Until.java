package dev.offshoot.bench.workloads;

import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** Waits outside the server for its work to end. */
final class Until {
  private static final Duration PATIENCE = Duration.ofMinutes(10);

  private Until() {}

  static void holds(Duration pause, BooleanSupplier condition) {
    Instant end = Instant.now().plus(PATIENCE);
    while (!condition.getAsBoolean()) {
      if (Instant.now().isAfter(end)) {
        throw new IllegalStateException("The work did not end in " + PATIENCE);
      }
      LockSupport.parkNanos(pause.toNanos());
    }
  }
}
