package dev.offshoot;

import java.time.Duration;
import java.time.Instant;
import java.time.LocalTime;

/**
 * When a START is due or a DELAY ends. Times of day are read in the zone of the setting {@code
 * offshoot.zone}; one that daylight saving skips is due as the clocks jump. A value out of range
 * raises INVREQ as it is made.
 */
public sealed interface When {
  /** At once. */
  When NOW = new After(Duration.ZERO);

  /** This long after the request is issued: zero to 100 years. */
  static When after(Duration interval) {
    return new After(interval);
  }

  /** AFTER or FOR, with CICS's units and their ranges. */
  static When after(Units units) {
    return new After(units.toDuration());
  }

  /** INTERVAL as CICS reads it: the decimal digits hhmmss, so 500 is five minutes. */
  static When intervalHhmmss(int hhmmss) {
    return after(Units.hhmmss(hhmmss));
  }

  /** At this moment, or at once if it has passed. */
  static When at(Instant instant) {
    return new At(instant);
  }

  /** Today if still ahead, at once if passed today by under six hours, and otherwise tomorrow. */
  static When at(LocalTime time) {
    return new TimeOfDay(time);
  }

  /** AT or UNTIL with CICS's units, under the rule of {@link #timeHhmmss}. */
  static When at(Units units) {
    return new SinceMidnight(units);
  }

  /**
   * TIME as CICS reads it: the decimal digits hhmmss. A time within the last six hours, even across
   * midnight, is due at once, and any other at its next occurrence. Hours above 23 name a later
   * day.
   */
  static When timeHhmmss(int hhmmss) {
    return at(Units.hhmmss(hhmmss));
  }

  /** See {@link When#after(Duration)}. */
  record After(Duration interval) implements When {
    private static final Duration LONGEST = Duration.ofDays(36_525);

    /** Checks the range. */
    public After {
      if (interval.isNegative() || interval.compareTo(LONGEST) > 0) {
        throw new OffshootException(
            Condition.INVREQ,
            4,
            "The interval " + interval + " is out of range. Give zero to 100 years.");
      }
    }
  }

  /** See {@link When#at(Instant)}. */
  record At(Instant instant) implements When {
    private static final Instant END = Instant.parse("9999-01-01T00:00:00Z");

    /** Checks the range. */
    public At {
      if (instant.isBefore(Instant.EPOCH) || !instant.isBefore(END)) {
        throw new OffshootException(
            Condition.INVREQ,
            4,
            "The time " + instant + " is out of range. Give a year from 1970 to 9998.");
      }
    }
  }

  /** See {@link When#at(LocalTime)}. */
  record TimeOfDay(LocalTime time) implements When {}

  /** See {@link When#timeHhmmss}. */
  record SinceMidnight(Units units) implements When {}
}
