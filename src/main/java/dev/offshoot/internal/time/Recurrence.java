package dev.offshoot.internal.time;

import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.EnumSet;
import java.util.Set;

/** The times, called ticks, at which a schedule runs. They never end. */
public interface Recurrence {
  /** The first tick after this moment. A fixed interval counts from it. */
  Instant next(Instant after);

  /** The last tick that is not after now, in the series that holds the given, earlier tick. */
  Instant latest(Instant tick, Instant now);

  /** A fixed interval of elapsed time, which no change of the clocks affects. */
  static Recurrence every(Duration interval) {
    return new FixedInterval(interval);
  }

  /** Once each day. */
  static Recurrence daily(LocalTime time, ZoneId zone) {
    return weekly(EnumSet.allOf(DayOfWeek.class), time, zone);
  }

  /** Once on each of these days. */
  static Recurrence weekly(Set<DayOfWeek> days, LocalTime time, ZoneId zone) {
    if (days.isEmpty()) {
      throw TimeText.refused("", "a list of days", "at least one day");
    }
    Set<DayOfWeek> chosen = EnumSet.copyOf(days);
    return new ByTheClock(
        after -> {
          LocalDateTime next = after.toLocalDate().atTime(time);
          while (!next.isAfter(after) || !chosen.contains(next.getDayOfWeek())) {
            next = next.plusDays(1);
          }
          return next;
        },
        zone,
        false);
  }

  /** Five cron fields, or six with the seconds first, or a name such as {@code @daily}. */
  static Recurrence cron(String text, ZoneId zone) {
    return CronText.parse(text, zone);
  }
}
