package dev.offshoot.internal.queue;

import dev.offshoot.Condition;
import dev.offshoot.Issuer;
import dev.offshoot.OffshootException;
import dev.offshoot.Started;
import dev.offshoot.When;
import dev.offshoot.internal.container.Shared;
import dev.offshoot.internal.setting.Settings;
import dev.offshoot.internal.store.Arrivals;
import dev.offshoot.internal.store.Arrivals.Stored;
import dev.offshoot.internal.store.Database;
import dev.offshoot.internal.store.Feed;
import dev.offshoot.internal.store.Micros;
import dev.offshoot.internal.store.NewEntry;
import dev.offshoot.internal.store.Reqids;
import dev.offshoot.internal.store.Transactions;
import dev.offshoot.internal.task.Caller;
import dev.offshoot.internal.task.Definition;
import dev.offshoot.internal.task.Dispatcher;
import dev.offshoot.internal.task.Programs;
import dev.offshoot.internal.text.Quote;
import dev.offshoot.internal.time.DueTime;
import dev.offshoot.internal.time.TimeSettings;
import jakarta.inject.Inject;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** START: checks drafts, stores them, and tells the servers once they are committed. */
@Shared
public final class Starts {
  private final Database database;
  private final Transactions transactions;
  private final Wakeups wakeups;
  private final DatabaseClock clock;
  private final Dispatcher dispatcher;
  private final Settings settings;
  private final Extensions extensions;
  private final GroupInsert group;

  @Inject
  Starts(
      Cluster cluster,
      Transactions transactions,
      Dispatcher dispatcher,
      Settings settings,
      Extensions extensions) {
    this.database = cluster.database();
    this.wakeups = cluster.wakeups();
    this.clock = cluster.clock();
    this.transactions = transactions;
    this.dispatcher = dispatcher;
    this.settings = settings;
    this.extensions = extensions;
    this.group = new GroupInsert(entries -> Arrivals.insert(database.engine(), entries));
  }

  public Draft draft(String transid, Caller caller) {
    return new Draft(this, transid, caller);
  }

  /** A START for a recorded issuer, or for the server itself with {@link Issuer#NOBODY}. */
  public Draft draft(String transid, Issuer issuer) {
    return draft(transid, dispatcher.platform().callers().recorded(issuer));
  }

  /** Stores all the drafts or none. */
  public List<Started> issueAll(List<Draft> drafts) {
    try {
      return store(drafts);
    } catch (Arrivals.Collision collision) {
      NewEntry entry = collision.entry();
      throw new OffshootException(
          Condition.IOERR,
          0,
          entry.reqid != null
              ? "REQID "
                  + entry.reqid
                  + " is already pending. Cancel that START, or choose another REQID."
              : "An entry for " + entry.singleton + " already exists.");
    }
  }

  /** The instant that a time stands for, by the database's clock. */
  public Instant resolve(When when) {
    return DueTime.of(when, clock.now(), settings.get(TimeSettings.ZONE));
  }

  List<Started> store(List<Draft> drafts) {
    if (drafts.isEmpty()) {
      return List.of();
    }
    List<NewEntry> entries = drafts.stream().map(this::check).toList();
    String trace = extensions.currentTrace();
    entries.forEach(entry -> entry.trace = trace);
    boolean unprotected = entries.get(0).unprotected;
    if (entries.stream().anyMatch(entry -> entry.unprotected != unprotected)) {
      throw new OffshootException(
          Condition.INVREQ,
          0,
          "STARTs issued together are stored together, so all or none must be unprotected.");
    }
    boolean joins = !unprotected && transactions.active();
    List<Stored> stored = joins ? insertJoined(entries) : insertAtOnce(entries);
    Runnable announce = announcement(entries, stored);
    if (joins) {
      transactions.afterCommit(announce);
    } else {
      announce.run();
    }
    return stored.stream()
        .map(
            one ->
                new Started(
                    one.id(), one.reqid() == null ? Reqids.of(one.id()) : one.reqid(), one.due()))
        .toList();
  }

  /** Checks a draft as issuing it would, and returns its columns without storing them. */
  public NewEntry check(Draft draft) {
    NewEntry entry = new NewEntry(draft.transid);
    Programs programs = dispatcher.programs();
    Definition definition =
        draft.checked ? programs.get(draft.transid) : programs.find(draft.transid).orElse(null);
    if (definition != null) {
      entry.priority = definition.policy().priority();
      checkRoles(draft, definition);
    }
    if (draft.when instanceof When.After after) {
      entry.after = after.interval();
    } else {
      entry.at = resolve(draft.when);
    }
    entry.deadline = draft.deadline == null ? null : resolve(draft.deadline);
    String node = draft.node;
    if (node != null) {
      entry.node = extensions.nodes().orElseThrow(() -> noNodes(node)).resolve(node);
    }
    Issuers.record(draft.caller.issuer(), entry);
    if (definition == null && !draft.authorised) {
      entry.roles = Issuers.unchecked(entry.roles);
    }
    entry.payload =
        draft.payload.write("The START's data", settings.get(QueueSettings.MAX_START_SIZE));
    draft.fill(entry);
    return entry;
  }

  private static void checkRoles(Draft draft, Definition definition) {
    try {
      if (!draft.authorised) {
        definition.checkAllowed(draft.caller);
      }
    } catch (OffshootException refused) {
      throw new OffshootException(Condition.NOTAUTH, 7, refused.getMessage());
    }
  }

  private List<Stored> insertJoined(List<NewEntry> entries) {
    List<Stored> stored = Arrivals.insert(database.current(), entries);
    for (NewEntry entry : entries) {
      if (entry.reqid != null) {
        UncommittedReqids.of(transactions).add(entry.reqid);
      }
    }
    return stored;
  }

  private List<Stored> insertAtOnce(List<NewEntry> entries) {
    for (NewEntry entry : entries) {
      if (entry.reqid != null
          && transactions.active()
          && UncommittedReqids.of(transactions).contains(entry.reqid)) {
        throw new Arrivals.Collision(entry);
      }
    }
    // One that can collide may have to wait for another transaction, so it must not lead a group.
    return entries.size() == 1 && !entries.get(0).canCollide()
        ? List.of(group.insert(entries.get(0)))
        : Arrivals.insert(database.engine(), entries);
  }

  /** Keeps only the earliest times, so that a long transaction does not hold on to the data. */
  private Runnable announcement(List<NewEntry> entries, List<Stored> stored) {
    Map<Feed, Long> feeds = new HashMap<>(2);
    long arrival = Wakeups.NEVER;
    long deadline = Wakeups.NEVER;
    for (int i = 0; i < entries.size(); i++) {
      NewEntry entry = entries.get(i);
      long due = Micros.of(stored.get(i).due());
      if (entry.lane != null) {
        arrival = Math.min(arrival, due);
      } else if (!entry.status.isHeld()) {
        feeds.merge(entry.feed(), due, Math::min);
      }
      if (entry.deadline != null) {
        deadline = Math.min(deadline, Micros.of(entry.deadline));
      }
    }
    long firstArrival = arrival;
    long firstDeadline = deadline;
    return () -> {
      feeds.forEach(wakeups::feed);
      wakeups.arrival(firstArrival);
      wakeups.deadline(firstDeadline);
    };
  }

  private static OffshootException noNodes(String node) {
    return new OffshootException(
        Condition.SYSIDERR, 0, "Node " + Quote.of(node) + " is not defined.");
  }
}
