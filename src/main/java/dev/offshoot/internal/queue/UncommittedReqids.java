package dev.offshoot.internal.queue;

import dev.offshoot.internal.store.Transactions;
import java.util.HashSet;
import java.util.Set;

/**
 * The REQIDs that a transaction has started or cancelled. An unprotected START of one of them would
 * wait for its own caller to commit, so it is refused instead.
 */
final class UncommittedReqids {
  private final Set<String> reqids = new HashSet<>();

  static UncommittedReqids of(Transactions transactions) {
    return transactions.local(UncommittedReqids.class, UncommittedReqids::new);
  }

  void add(String reqid) {
    reqids.add(reqid);
  }

  boolean contains(String reqid) {
    return reqids.contains(reqid);
  }
}
