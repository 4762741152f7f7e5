package dev.offshoot.internal.queue;

import dev.offshoot.internal.container.Shared;
import dev.offshoot.internal.store.Micros;
import java.time.Instant;
import java.util.function.LongSupplier;

/**
 * The database's clock, read with no round trip. It follows the replies that the engine gets
 * anyway, and ignores this server's own time of day from the first of them on.
 */
@Shared
public final class DatabaseClock {
  /** What to add to this JVM's monotonic clock, in microseconds. */
  private volatile long offset = Micros.of(Instant.now()) - ticks();

  public Instant now() {
    return Micros.toInstant(micros());
  }

  long micros() {
    return ticks() + offset;
  }

  /** This JVM's monotonic clock, in microseconds. */
  static long ticks() {
    return System.nanoTime() / 1000;
  }

  /**
   * Takes a reading of the database's clock, and returns the most that it can have been behind
   * {@link #ticks}.
   */
  long measureLag(LongSupplier read) {
    long sent = ticks();
    long reading = read.getAsLong();
    long received = ticks();
    observe(sent, reading, received);
    return received - reading;
  }

  /** Takes note that the database's clock showed {@code reading} between two {@link #ticks}. */
  synchronized void observe(long sent, long reading, long received) {
    offset = Math.max(reading - received, Math.min(offset, reading - sent));
  }
}
