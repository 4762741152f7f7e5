package dev.offshoot;

import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;

/**
 * What ASKTIME returns: a moment in a zone, cut to the millisecond.
 *
 * @param dateTime the moment, in the years 1900 to 9999
 * @param dateForm the order that {@link FormattedTime#date} and {@link FormattedTime#fullDate} use
 */
public record AbsTime(ZonedDateTime dateTime, DateForm dateForm) {
  static final LocalDateTime ORIGIN = LocalDateTime.of(1900, 1, 1, 0, 0);

  /** Raises INVREQ 1 for a moment that ABSTIME cannot hold. */
  public AbsTime {
    if (dateTime.getYear() < ORIGIN.getYear() || dateTime.getYear() > 9999) {
      throw new OffshootException(
          Condition.INVREQ,
          1,
          "ABSTIME cannot hold %s. Give 0 or more milliseconds since 1900, up to the year 9999."
              .formatted(dateTime.toLocalDateTime()));
    }
    dateTime = dateTime.truncatedTo(ChronoUnit.MILLIS);
  }

  /**
   * Reads an ABSTIME number, or the difference of two. A local time that occurs twice is taken as
   * the first; one that daylight saving skips keeps its digits, at the offset before the change.
   */
  public static AbsTime of(long abstime, ZoneId zone, DateForm dateForm) {
    LocalDateTime local = ORIGIN.plus(abstime, ChronoUnit.MILLIS);
    boolean skipped = zone.getRules().getValidOffsets(local).isEmpty();
    return new AbsTime(local.atZone(skipped ? zone.getRules().getOffset(local) : zone), dateForm);
  }

  /**
   * The ABSTIME number: milliseconds since 1900 began, on the local clock. It jumps back when
   * daylight saving ends, so measure with {@link #instant}.
   */
  public long abstime() {
    return ChronoUnit.MILLIS.between(ORIGIN, dateTime.toLocalDateTime());
  }

  /** The moment, free of any zone. */
  public Instant instant() {
    return dateTime.toInstant();
  }

  /** FORMATTIME, with no separators until they are asked for. */
  public FormattedTime format() {
    return new FormattedTime(dateTime, dateForm, "", "");
  }
}
