package dev.offshoot.internal.task;

import dev.offshoot.AbendException;
import dev.offshoot.internal.setting.Durations;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The one way in which a task waits, so that every wait shows, ends at a purge and has a bound. */
public final class Suspension {
  /** A short child ends sooner than a thread can park and wake. */
  private static final long SPIN_NANOS = 20_000;

  private final RunningTask task;
  private volatile @Nullable Thread waiter;

  /** Outlasts an unpark, which any wait for a lock can use up. */
  private volatile boolean woken;

  private volatile Supplier<String> reason = () -> "";

  Suspension(RunningTask task) {
    this.task = task;
  }

  /** Says what the task is waiting for, if it is. Any thread may ask. */
  public Optional<String> waitingFor() {
    return waiter == null ? Optional.empty() : Optional.of(reason.get());
  }

  /** Makes the waiting task test its condition again. Call it after making that condition true. */
  public void wake() {
    Thread parked = waiter;
    if (parked != null) {
      woken = true;
      LockSupport.unpark(parked);
    }
  }

  /**
   * Waits on the task's thread, keeping its place.
   *
   * @return false if the timeout ran out first
   */
  public boolean await(String what, BooleanSupplier ready, Duration timeout) {
    task.fate.check();
    return ready.getAsBoolean() || park(() -> what, ready, timeout.toNanos(), () -> {});
  }

  /**
   * Waits for children, lending them the task's place. With a timeout of zero, DTIMOUT applies.
   *
   * @param first the child that should borrow first
   */
  boolean awaitChildren(
      Supplier<String> what, BooleanSupplier ready, Duration timeout, @Nullable Ticket first) {
    if (ready.getAsBoolean()
        || (task.ticket.queuedChildCount == 0 && task.dispatcher.hasSpareCore() && spin(ready))) {
      return true;
    }
    Duration limit = timeout.isZero() ? task.definition().policy().dtimout() : timeout;
    try {
      if (park(what, ready, limit.toNanos(), () -> task.dispatcher.lend(task.ticket, first))) {
        return true;
      }
    } finally {
      task.ticket.waiting = false;
    }
    if (timeout.isZero()) {
      throw task.fate.doom(
          new AbendException(
              Abcodes.DEADLOCK_TIMEOUT,
              task
                  + " waited for "
                  + what.get()
                  + " longer than its DTIMOUT of "
                  + Durations.format(limit)
                  + ". A child may need a lock, a connection or a class place that is not free."));
    }
    return false;
  }

  private static boolean spin(BooleanSupplier ready) {
    long end = System.nanoTime() + SPIN_NANOS;
    while (System.nanoTime() - end < 0) {
      if (ready.getAsBoolean()) {
        return true;
      }
      Thread.onSpinWait();
    }
    return false;
  }

  private boolean park(
      Supplier<String> what, BooleanSupplier ready, long nanos, Runnable beforeParking) {
    long began = System.nanoTime();
    reason = what;
    waiter = Thread.currentThread();
    try {
      while (true) {
        woken = false;
        task.fate.check();
        if (ready.getAsBoolean()) {
          return true;
        }
        if (Thread.currentThread().isInterrupted()) {
          throw task.fate.doom(
              new AbendException(
                  Abcodes.PURGED,
                  task + " was interrupted while it waited for " + what.get() + "."));
        }
        long left = nanos - (System.nanoTime() - began);
        if (left <= 0) {
          return false;
        }
        beforeParking.run();
        if (!woken && !ready.getAsBoolean()) {
          LockSupport.parkNanos(this, left);
        }
      }
    } finally {
      waiter = null;
    }
  }
}
