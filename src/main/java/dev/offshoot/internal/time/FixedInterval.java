package dev.offshoot.internal.time;

import java.time.Duration;
import java.time.Instant;

/** Ticks a fixed time apart, however long each run takes. */
record FixedInterval(Duration interval) implements Recurrence {
  private static final Duration SHORTEST = Duration.ofMillis(100);
  private static final Duration LONGEST = Duration.ofDays(3660);

  FixedInterval {
    if (interval.compareTo(SHORTEST) < 0 || interval.compareTo(LONGEST) > 0) {
      throw TimeText.refused(interval.toString(), "an interval to repeat at", "100ms to 10 years");
    }
  }

  @Override
  public Instant next(Instant after) {
    return after.plus(interval);
  }

  @Override
  public Instant latest(Instant tick, Instant now) {
    return tick.plus(interval.multipliedBy(Duration.between(tick, now).dividedBy(interval)));
  }
}
