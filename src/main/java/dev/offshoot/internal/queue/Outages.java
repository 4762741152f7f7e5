package dev.offshoot.internal.queue;

import dev.offshoot.internal.store.StoreException;
import java.util.logging.Level;
import java.util.logging.Logger;

/** Remembers when the engine last lost its database, and keeps the log short meanwhile. */
final class Outages {
  private static final Logger LOG = Logger.getLogger(Outages.class.getName());
  private static final long QUIET_MICROS = 60_000_000;

  /** Failures closer together than this are one outage. */
  private static final long ONE_OUTAGE_MICROS = 2_000_000;

  private volatile Runnable onLoss = () -> {};
  private boolean down;
  private long lastLost = Long.MIN_VALUE;
  private long quietUntil = Long.MIN_VALUE;

  /** Has an action called as each outage begins, on the thread that notices. */
  void whenLost(Runnable action) {
    onLoss = action;
  }

  /** Takes note of a failure in one of the engine's own threads, which will try again. */
  void report(Throwable failure) {
    if (note(failure)) {
      onLoss.run();
    }
  }

  /** Returns whether an outage has begun with it. */
  private synchronized boolean note(Throwable failure) {
    long now = DatabaseClock.ticks();
    if (StoreException.isLostConnection(failure)) {
      boolean begins = !down || !since(now - ONE_OUTAGE_MICROS);
      lastLost = now;
      if (!down) {
        down = true;
        LOG.warning("Entries wait until the database is back. " + failure.getMessage());
      }
      return begins;
    }
    if (now > quietUntil) {
      quietUntil = now + QUIET_MICROS;
      LOG.log(Level.WARNING, "The queue met an error and keeps trying.", failure);
    }
    return false;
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
