package dev.offshoot.internal.queue;

import dev.offshoot.internal.container.Shared;
import dev.offshoot.internal.store.Database;
import dev.offshoot.internal.store.EntryChanges;
import dev.offshoot.internal.store.EntryChanges.Cancellable;
import dev.offshoot.internal.store.EntryFilter;
import dev.offshoot.internal.store.RowLocks;
import dev.offshoot.internal.store.Transactions;
import jakarta.inject.Inject;
import java.util.Objects;
import java.util.function.Predicate;

/** CANCEL: in the caller's transaction, unless the START was unprotected. */
@Shared
public final class Cancels {
  private final Database database;
  private final Transactions transactions;
  private final Wakeups wakeups;
  private final Extensions extensions;
  private final ReqidWaits reqidWaits;

  @Inject
  Cancels(
      Cluster cluster, Transactions transactions, Extensions extensions, ReqidWaits reqidWaits) {
    this.database = cluster.database();
    this.wakeups = cluster.wakeups();
    this.transactions = transactions;
    this.extensions = extensions;
    this.reqidWaits = reqidWaits;
  }

  /**
   * Returns whether anything was cancelled.
   *
   * @param mayCancel given the name of the user whose request it is, empty for nobody
   */
  public boolean cancel(String typed, Predicate<String> mayCancel) {
    String reqid = Draft.checkName("REQID", typed);
    Cancellable found = EntryChanges.cancellable(database.current(), reqid).orElse(null);
    if (found == null) {
      return extensions.cancelTargets().stream()
          .anyMatch(target -> target.cancel(reqid, mayCancel));
    }
    if (!mayCancel.test(Objects.toString(found.issuer(), ""))) {
      return false;
    }
    return (found.unprotected() && found.origin() == null)
        ? cancelAtOnce(found)
        : transactions.required(() -> cancelJoined(reqid, found));
  }

  private boolean cancelAtOnce(Cancellable entry) {
    try {
      return EntryChanges.cancel(database.engine(), entry.id()).count() > 0;
    } finally {
      passTurn(entry);
    }
  }

  private boolean cancelJoined(String reqid, Cancellable entry) {
    if (entry.origin() != null) {
      extensions.observers().removing(EntryFilter.id(entry.id()));
    }
    RowLocks locks = database.rowLocks();
    if (locks.lock(entry.id())) {
      transactions.afterCompletion(() -> locks.unlock(entry.id()));
    }
    // Claims pass over the row while it is locked, so they must look again if it stays.
    transactions.afterRollback(wakeups::anything);
    reqidWaits.cancelling(reqid);
    EntryChanges.Removed removed = EntryChanges.cancel(database.current(), entry.id());
    removed
        .watched()
        .forEach(gone -> extensions.observers().settling(gone, EntryObserver.Fate.REMOVED, ""));
    UncommittedReqids.of(transactions).add(reqid);
    transactions.afterCommit(removed.count() > 0 ? () -> passTurn(entry) : wakeups::anything);
    return removed.count() > 0;
  }

  private void passTurn(Cancellable entry) {
    if (entry.lane() != null) {
      wakeups.lane(entry.lane());
    }
  }
}
