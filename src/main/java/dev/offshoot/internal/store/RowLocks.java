package dev.offshoot.internal.store;

import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Function;

/**
 * SKIP LOCKED for HSQLDB, which lacks it. A CANCEL may stay uncommitted for as long as its task
 * runs, and the engine must not wait for its row. On PostgreSQL this class does nothing.
 */
public final class RowLocks {
  private final boolean needed;
  private final Set<Long> locked = ConcurrentHashMap.newKeySet();
  private final ReentrantLock skipping = new ReentrantLock(true);

  RowLocks(Dialect dialect) {
    needed = dialect == Dialect.HSQLDB;
  }

  /** Announces that a transaction is about to write this entry. False if one already has. */
  public boolean lock(long id) {
    if (!needed) {
      return true;
    }
    boolean added = locked.add(id);
    // Outwaits a statement that began without knowing of this id. The wait is bounded because that
    // statement may itself be waiting for the caller's transaction.
    try {
      if (skipping.tryLock(1, TimeUnit.SECONDS)) {
        skipping.unlock();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    return added;
  }

  public void unlock(long id) {
    locked.remove(id);
  }

  Collection<Long> locked() {
    return List.copyOf(locked);
  }

  <T> T skipping(Query query, Function<Query, T> run) {
    if (!needed) {
      return run.apply(query);
    }
    skipping.lock();
    try {
      return run.apply(query.withNumbers("locked", locked()));
    } finally {
      skipping.unlock();
    }
  }
}
