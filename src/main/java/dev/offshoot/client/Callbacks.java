package dev.offshoot.client;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;

/** A client's one queue of completions that wait for the application to process them. */
final class Callbacks {
  private final Deque<Runnable> due = new ArrayDeque<>();
  private long changes;

  synchronized void add(Runnable completion) {
    due.add(completion);
    changed();
  }

  /** Makes waiting threads test their conditions again. */
  synchronized void changed() {
    changes++;
    notifyAll();
  }

  /** Runs those that are due now, and not those that become due meanwhile. */
  int runDue() {
    int limit;
    synchronized (this) {
      limit = due.size();
    }
    int ran = 0;
    while (ran < limit && runOne()) {
      ran++;
    }
    return ran;
  }

  boolean runUntil(BooleanSupplier condition, Duration timeout) throws InterruptedException {
    long end = System.nanoTime() + timeout.toNanos();
    while (true) {
      long seen = changes();
      if (condition.getAsBoolean()) {
        return true;
      }
      if (!runOne()) {
        awaitChange(seen, end);
      }
      if (System.nanoTime() - end >= 0) {
        return condition.getAsBoolean();
      }
    }
  }

  private boolean runOne() {
    Runnable next;
    synchronized (this) {
      next = due.poll();
    }
    if (next == null) {
      return false;
    }
    try {
      next.run();
      return true;
    } finally {
      changed();
    }
  }

  private synchronized long changes() {
    return changes;
  }

  private synchronized void awaitChange(long seen, long end) throws InterruptedException {
    while (changes == seen && end - System.nanoTime() > 0) {
      TimeUnit.NANOSECONDS.timedWait(this, end - System.nanoTime());
    }
  }
}
