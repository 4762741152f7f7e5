package dev.offshoot.internal.queue;

import dev.offshoot.internal.store.StoreException;
import java.util.logging.Level;
import java.util.logging.Logger;

/** Remembers when the engine last lost its database, and keeps the log short meanwhile. */
final class Outages {
  private static final Logger LOG = Logger.getLogger(Outages.class.getName());
  private static final long QUIET_MICROS = 60_000_000;

  private boolean down;
  private long lastLost = Long.MIN_VALUE;
  private long quietUntil = Long.MIN_VALUE;

  /** Takes note of a failure in one of the engine's own threads, which will try again. */
  synchronized void report(Throwable failure) {
    long now = DatabaseClock.ticks();
    if (StoreException.isLostConnection(failure)) {
      lastLost = now;
      if (!down) {
        down = true;
        LOG.warning("Entries wait until the database is back. " + failure.getMessage());
      }
    } else if (now > quietUntil) {
      quietUntil = now + QUIET_MICROS;
      LOG.log(Level.WARNING, "The queue met an error and keeps trying.", failure);
    }
  }

  synchronized void over() {
    if (down) {
      down = false;
      LOG.info("The database is back, and entries run again.");
    }
  }

  /** Whether a connection was found broken after that {@link DatabaseClock#ticks tick}. */
  synchronized boolean since(long tick) {
    return lastLost >= tick;
  }
}
