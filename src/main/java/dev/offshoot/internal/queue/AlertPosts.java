package dev.offshoot.internal.queue;

import dev.offshoot.EntryAlert;
import dev.offshoot.internal.container.Shared;
import dev.offshoot.internal.store.Arrivals;
import dev.offshoot.internal.store.NewEntry;
import dev.offshoot.internal.store.Session;
import dev.offshoot.internal.store.Transactions;
import jakarta.inject.Inject;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.logging.Level;
import java.util.logging.Logger;

/** Stores the post of an alert in the commit of its cause, so that no crash can part them. */
@Shared
final class AlertPosts {
  private static final Logger LOG = Logger.getLogger(AlertPosts.class.getName());

  private final Extensions extensions;
  private final Starts starts;
  private final Transactions transactions;

  @Inject
  AlertPosts(Extensions extensions, Starts starts, Transactions transactions) {
    this.extensions = extensions;
    this.starts = starts;
    this.transactions = transactions;
  }

  /** Makes a write, in the session's transaction or a new one, and returns the alerts it raised. */
  List<EntryAlert> storeWith(Session session, Function<Session, List<EntryAlert>> cause) {
    List<NewEntry> posts = new ArrayList<>();
    List<Arrivals.Stored> stored = new ArrayList<>();
    List<EntryAlert> alerts =
        session.atomically(
            transaction -> {
              List<EntryAlert> raised = cause.apply(transaction);
              raised.forEach(alert -> postOf(alert).ifPresent(posts::add));
              stored.addAll(Arrivals.insert(transaction, posts));
              return raised;
            });
    transactions.afterCommit(starts.announcement(posts, stored));
    return alerts;
  }

  /** A post that is refused, as for its size, must not keep its cause from being stored. */
  private Optional<NewEntry> postOf(EntryAlert alert) {
    try {
      return extensions.alertRelay().flatMap(relay -> relay.postOf(alert)).map(starts::check);
    } catch (RuntimeException refused) {
      LOG.log(
          Level.WARNING, "An alert of entry " + alert.entry().id() + " is not posted.", refused);
      return Optional.empty();
    }
  }
}
