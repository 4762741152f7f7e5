package dev.offshoot.internal.time;

import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneOffsetTransition;
import java.util.function.UnaryOperator;

/**
 * Ticks at local times. All that daylight saving does to a schedule is decided here.
 *
 * @param nextLocal gives the next matching local time, on a calendar whose clocks never change
 * @param frequent whether it ticks each time that the clocks show a match, and so keeps its pace
 *     through a change. Otherwise each match ticks once, even if the clocks skip or repeat it
 */
record ByTheClock(UnaryOperator<LocalDateTime> nextLocal, ZoneId zone, boolean frequent)
    implements Recurrence {

  @Override
  public Instant next(Instant after) {
    return frequent ? nextShown(after) : nextReached(after);
  }

  /** Looks back over a doubling span, so that years of downtime cost no more than minutes do. */
  @Override
  public Instant latest(Instant tick, Instant now) {
    Duration span = Duration.ofSeconds(1);
    while (now.minus(span).isAfter(tick) && next(now.minus(span)).isAfter(now)) {
      span = span.multipliedBy(2);
    }
    Instant latest = now.minus(span).isAfter(tick) ? now.minus(span) : tick;
    for (Instant next = next(latest); !next.isAfter(now); next = next(next)) {
      latest = next;
    }
    return latest;
  }

  private Instant nextReached(Instant after) {
    LocalDateTime local = LocalDateTime.ofInstant(after, zone);
    Instant tick;
    do {
      local = nextLocal.apply(local);
      tick = DueTime.reached(local, zone, null);
    } while (!tick.isAfter(after));
    return tick;
  }

  private Instant nextShown(Instant after) {
    Instant from = after;
    ZoneOffset offset = zone.getRules().getOffset(after);
    ZoneOffsetTransition change = zone.getRules().nextTransition(after);
    while (true) {
      Instant tick = nextLocal.apply(LocalDateTime.ofInstant(from, offset)).toInstant(offset);
      if (change == null || tick.isBefore(change.getInstant())) {
        return tick;
      }
      from = change.getInstant().minusSeconds(1);
      offset = change.getOffsetAfter();
      change = zone.getRules().nextTransition(change.getInstant());
    }
  }
}
