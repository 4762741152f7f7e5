package dev.offshoot.internal.queue;

import dev.offshoot.internal.store.Database;
import dev.offshoot.internal.store.Move;
import dev.offshoot.internal.store.Outcome;
import dev.offshoot.internal.store.Settlements;
import dev.offshoot.internal.store.Status;
import dev.offshoot.internal.store.StoreException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.logging.Level;
import java.util.logging.Logger;

/**
 * Stores the endings that no unit of work has stored, and keeps each until the database has taken
 * it. Every write checks the claim, so repeating one whose reply was lost is harmless.
 */
final class Settler extends Loop {
  private static final Logger LOG = Logger.getLogger(Settler.class.getName());
  private static final int LARGEST_BATCH = 2000;
  private static final long GATHERING = TimeUnit.MILLISECONDS.toNanos(2);

  /** A task that abends this soon after a connection broke is taken to have failed for that. */
  private static final long OUTAGE_SHADOW_MICROS = 5_000_000;

  private final Database database;
  private final Retries retries;
  private final Consumer<StartedTask> settled;
  private final Queue<Ending> inbox = new ConcurrentLinkedQueue<>();
  private final Deque<Ending> singles = new ArrayDeque<>();
  private final List<StartedTask> batch = new ArrayList<>();

  Settler(Cluster cluster, Retries retries, Consumer<StartedTask> settled) {
    super(cluster.outages());
    this.database = cluster.database();
    this.retries = retries;
    this.settled = settled;
  }

  void add(Ending ending) {
    inbox.add(ending);
    wake();
  }

  @Override
  void step() {
    while (batch.size() + singles.size() < LARGEST_BATCH && !inbox.isEmpty()) {
      Ending ending = inbox.remove();
      if (ending instanceof Ending.Finished && joinsBatch(ending.task().run)) {
        batch.add(ending.task());
      } else {
        singles.add(ending);
      }
    }
    boolean several = batch.size() > 1;
    if (!batch.isEmpty()) {
      List<Long> ids = batch.stream().map(task -> task.run.entry().id()).toList();
      Settlements.finishAll(database.engine(), batch.get(0).run.claim().owner(), ids);
      batch.forEach(settled);
      batch.clear();
    }
    while (!singles.isEmpty()) {
      storeOrHold(singles.element());
      settled.accept(singles.remove().task());
    }
    if (inbox.isEmpty()) {
      sleep(Wakeups.LOOK_MICROS);
    }
    if (several) {
      pause(GATHERING);
    }
  }

  @Override
  void reset() {}

  private boolean joinsBatch(Run run) {
    return run.endsPlainly()
        && (batch.isEmpty() || batch.get(0).run.claim().owner() == run.claim().owner());
  }

  /** An ending that cannot be stored, as when an observer throws, must not block the others. */
  private void storeOrHold(Ending ending) {
    Run run = ending.task().run;
    try {
      run.observed(() -> store(ending));
    } catch (RuntimeException e) {
      if (StoreException.isLostConnection(e)
          || outages.since(DatabaseClock.ticks() - OUTAGE_SHADOW_MICROS)) {
        throw e;
      }
      LOG.log(Level.WARNING, "The ending of entry " + run.entry().id() + " was not stored.", e);
      run.storeMove(
          Move.to(Status.HE).because(null, "Its ending could not be stored: " + e), false);
    }
  }

  private boolean store(Ending ending) {
    Run run = ending.task().run;
    if (ending instanceof Ending.Failed failed) {
      boolean outage = outages.since(Math.max(run.claimedAt(), failed.at() - OUTAGE_SHADOW_MICROS));
      Retries.Cause cause =
          outage && failed.cause() != Retries.Cause.FINAL
              ? Retries.Cause.INTERRUPTION
              : failed.cause();
      return run.storeMove(
          retries.after(run.claim(), cause, run.isMarked(), failed.abcode(), failed.reason()),
          true);
    }
    return ending instanceof Ending.Moved moved
        ? run.storeMove(moved.move(), true)
        : run.storeEnding(Outcome.NORMAL);
  }
}
