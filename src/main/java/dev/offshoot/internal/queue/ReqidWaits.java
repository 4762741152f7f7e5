package dev.offshoot.internal.queue;

import dev.offshoot.Condition;
import dev.offshoot.OffshootException;
import dev.offshoot.internal.container.Shared;
import dev.offshoot.internal.store.Arrivals;
import dev.offshoot.internal.store.Database;
import dev.offshoot.internal.store.Dialect;
import dev.offshoot.internal.store.NewEntry;
import dev.offshoot.internal.store.StoreException;
import dev.offshoot.internal.store.Transactions;
import jakarta.inject.Inject;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Bounds a START's wait for an open transaction that has started or cancelled the same REQID.
 * PostgreSQL ends the statement. HSQLDB ignores a statement's limit while it waits for a lock, but
 * has only this server, so there the wait is made here instead.
 */
@Shared
final class ReqidWaits {
  private final Database database;
  private final Transactions transactions;

  /** For each uncommitted REQID, the end of its transaction. */
  private final Map<String, CountDownLatch> holders = new ConcurrentHashMap<>();

  @Inject
  ReqidWaits(Database database, Transactions transactions) {
    this.database = database;
    this.transactions = transactions;
  }

  /** Makes the insert of these entries, which joins the caller's transaction or commits at once. */
  <T> T bounded(List<NewEntry> entries, boolean joins, Supplier<T> insert) {
    try {
      return database.dialect() == Dialect.HSQLDB ? holding(entries, joins, insert) : insert.get();
    } catch (StoreException e) {
      throw e.isTimeout() ? tooLong(joins) : e;
    }
  }

  /** Says that the caller's transaction is about to cancel this REQID. */
  void cancelling(String reqid) {
    CountDownLatch end = new CountDownLatch(1);
    if (database.dialect() == Dialect.HSQLDB && holders.putIfAbsent(reqid, end) == null) {
      transactions.afterCompletion(() -> release(List.of(reqid), end));
    }
  }

  private <T> T holding(List<NewEntry> entries, boolean joins, Supplier<T> insert) {
    List<String> reqids =
        entries.stream()
            .flatMap(entry -> Stream.ofNullable(entry.reqid))
            .filter(
                reqid ->
                    !(transactions.active() && UncommittedReqids.of(transactions).contains(reqid)))
            .distinct()
            .sorted()
            .toList();
    CountDownLatch end = new CountDownLatch(1);
    boolean uncommitted = false;
    try {
      long deadline = System.nanoTime() + Arrivals.COLLISION_WAIT.toNanos();
      if (!reqids.stream().allMatch(reqid -> take(reqid, end, deadline))) {
        throw tooLong(joins);
      }
      T stored = insert.get();
      if (joins && !reqids.isEmpty()) {
        transactions.afterCompletion(() -> release(reqids, end));
        uncommitted = true;
      }
      return stored;
    } finally {
      if (!uncommitted) {
        release(reqids, end);
      }
    }
  }

  private boolean take(String reqid, CountDownLatch end, long deadline) {
    try {
      CountDownLatch other = holders.putIfAbsent(reqid, end);
      while (other != null && other.await(deadline - System.nanoTime(), TimeUnit.NANOSECONDS)) {
        other = holders.putIfAbsent(reqid, end);
      }
      return other == null;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return false;
    }
  }

  private void release(List<String> reqids, CountDownLatch end) {
    reqids.forEach(reqid -> holders.remove(reqid, end));
    end.countDown();
  }

  private OffshootException tooLong(boolean joins) {
    if (joins) {
      // PostgreSQL has aborted the transaction, and would answer its commit with a silent rollback.
      transactions.doom();
    }
    return new OffshootException(
        Condition.RESUNAVAIL,
        0,
        "The START waited too long, most likely for an open transaction that has started or"
            + " cancelled the same REQID. Try again once that has ended.");
  }
}
