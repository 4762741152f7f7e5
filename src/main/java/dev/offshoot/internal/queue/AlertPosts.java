package dev.offshoot.internal.queue;

import dev.offshoot.EntryAlert;
import dev.offshoot.OffshootException;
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
  private final Wakeups wakeups;

  @Inject
  AlertPosts(Extensions extensions, Starts starts, Transactions transactions, Cluster cluster) {
    this.extensions = extensions;
    this.starts = starts;
    this.transactions = transactions;
    this.wakeups = cluster.wakeups();
  }

  /** Makes a write, in the session's transaction or a new one, and returns the alerts it raised. */
  List<EntryAlert> storeWith(Session session, Function<Session, List<EntryAlert>> cause) {
    List<NewEntry> posts = new ArrayList<>();
    List<EntryAlert> alerts =
        session.atomically(
            transaction -> {
              List<EntryAlert> raised = cause.apply(transaction);
              raised.forEach(alert -> postOf(alert).ifPresent(posts::add));
              Arrivals.insert(transaction, posts);
              return raised;
            });
    if (!posts.isEmpty()) {
      transactions.afterCommit(wakeups::anything);
    }
    return alerts;
  }

  /** A post that is refused, as for its size, must not keep its cause from being stored. */
  private Optional<NewEntry> postOf(EntryAlert alert) {
    try {
      return extensions.alertRelay().flatMap(relay -> relay.postOf(alert)).map(starts::check);
    } catch (OffshootException refused) {
      LOG.log(
          Level.WARNING, "An alert of entry " + alert.entry().id() + " is not posted.", refused);
      return Optional.empty();
    }
  }
}
