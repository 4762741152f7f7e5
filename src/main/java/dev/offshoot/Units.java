package dev.offshoot;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * The HOURS, MINUTES, SECONDS and MILLISECS of an AFTER, AT, FOR or UNTIL, for code ported from
 * CICS: {@code Units.hours(1).andMinutes(30)}. Immutable.
 *
 * <p>One unit alone may reach just under 100 hours, as in {@code minutes(5999)}. Beside another
 * unit, minutes and seconds stop at 59 and milliseconds at 999. A value out of range raises INVREQ
 * with RESP2 4 (hours), 5 (minutes), 6 (seconds) or 22 (milliseconds).
 */
public final class Units {
  private static final Duration LIMIT = Duration.ofHours(100);

  private enum Unit {
    HOURS(Duration.ofHours(1), 99, 4),
    MINUTES(Duration.ofMinutes(1), 59, 5),
    SECONDS(Duration.ofSeconds(1), 59, 6),
    MILLISECS(Duration.ofMillis(1), 999, 22);

    private final Duration length;
    private final int mostBesideOthers;
    private final int resp2;

    Unit(Duration length, int mostBesideOthers, int resp2) {
      this.length = length;
      this.mostBesideOthers = mostBesideOthers;
      this.resp2 = resp2;
    }

    Duration times(int count, boolean alone) {
      long most = alone ? LIMIT.dividedBy(length) - 1 : mostBesideOthers;
      if (count < 0 || count > most) {
        throw new OffshootException(
            Condition.INVREQ,
            resp2,
            "%s(%d) is out of range. Give 0 to %d%s, or use a Duration."
                .formatted(this, count, most, alone ? "" : " beside other units"));
      }
      return length.multipliedBy(count);
    }
  }

  private final Unit unit;
  private final int count;
  private final @Nullable Units larger;
  private final Duration total;

  private Units(@Nullable Units larger, Unit unit, int count) {
    if (larger != null && larger.unit.compareTo(unit) >= 0) {
      throw new OffshootException(
          Condition.INVREQ,
          unit.resp2,
          "%s cannot follow %s. Give each unit once, largest first.".formatted(unit, larger.unit));
    }
    this.larger = larger;
    this.unit = unit;
    this.count = count;
    this.total =
        larger == null
            ? unit.times(count, true)
            : larger.besideOthers().plus(unit.times(count, false));
  }

  /** Starts with HOURS. */
  public static Units hours(int hours) {
    return new Units(null, Unit.HOURS, hours);
  }

  /** Starts with MINUTES. */
  public static Units minutes(int minutes) {
    return new Units(null, Unit.MINUTES, minutes);
  }

  /** Starts with SECONDS. */
  public static Units seconds(int seconds) {
    return new Units(null, Unit.SECONDS, seconds);
  }

  /** MILLISECS alone. */
  public static Units millis(int millis) {
    return new Units(null, Unit.MILLISECS, millis);
  }

  /** Adds MINUTES. */
  public Units andMinutes(int minutes) {
    return new Units(this, Unit.MINUTES, minutes);
  }

  /** Adds SECONDS. */
  public Units andSeconds(int seconds) {
    return new Units(this, Unit.SECONDS, seconds);
  }

  /** Adds MILLISECS. */
  public Units andMillis(int millis) {
    return new Units(this, Unit.MILLISECS, millis);
  }

  /** The sum of the units. */
  public Duration toDuration() {
    return total;
  }

  @Override
  public String toString() {
    return (larger == null ? "" : larger + " ") + unit + "(" + count + ")";
  }

  static Units hhmmss(int digits) {
    if (digits < 0) {
      throw new OffshootException(
          Condition.INVREQ, 4, "The hhmmss value " + digits + " is negative. Give 0 to 995959.");
    }
    return hours(digits / 10_000).andMinutes(digits / 100 % 100).andSeconds(digits % 100);
  }

  private Duration besideOthers() {
    return larger == null ? unit.times(count, false) : total;
  }
}
