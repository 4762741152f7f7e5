package dev.offshoot.internal.task;

import dev.offshoot.internal.setting.SettingKey;
import dev.offshoot.internal.setting.Settings;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Decides which tasks run: MAXTASK, classes, priorities and loans. The dispatcher's lock guards it.
 */
final class Admission {
  private static final long NOBODY = -1;

  private final Settings settings;
  private final Consumer<Ticket> admitted;
  private final Limit server = new Limit();

  /** Tasks with no class queue under the empty name, which has no limit. */
  private final Map<String, Limit> classes = new HashMap<>();

  private final AtomicInteger queued = new AtomicInteger();

  /** The number of the task that the last review would have let past its class. */
  private long suspect = NOBODY;

  /** The callback gets each ticket that leaves the queue with a place. */
  Admission(Settings settings, Consumer<Ticket> admitted) {
    this.settings = settings;
    this.admitted = admitted;
  }

  /**
   * Takes up changed limits, and returns the tickets that a lowered purge threshold has removed.
   */
  List<Ticket> configure() {
    server.max = settings.get(TaskSettings.MAX_TASKS);
    // So that a class shows in use() before its first task.
    settings
        .keys(TaskSettings.MAX_ACTIVE)
        .forEach(key -> classOf(SettingKey.fold(key.names().get(0))));
    classes.forEach(this::configure);
    admitInOrder();
    List<Ticket> purged = new ArrayList<>();
    for (Limit limit : classes.values()) {
      limit.queue.descendingSet().stream()
          .filter(ticket -> ticket.task.origin().isSheddable())
          .limit(Math.max(0, limit.queue.size() - limit.purgeThreshold + 1))
          .forEach(purged::add);
    }
    purged.forEach(this::withdraw);
    return purged;
  }

  /** Gives a new ticket its places if they are free. */
  boolean tryAdmit(Ticket ticket) {
    return !ticket.needsPlace || place(ticket);
  }

  /** Queues a ticket, unless its class is at its purge threshold. */
  boolean enqueue(Ticket ticket) {
    Limit limit = classOf(ticket);
    if (limit.queue.size() + 1 >= limit.purgeThreshold && ticket.task.origin().isSheddable()) {
      return false;
    }
    limit.queue.add(ticket);
    queued.incrementAndGet();
    if (ticket.parent != null) {
      ticket.parent.childQueued(ticket);
    }
    return true;
  }

  boolean withdraw(Ticket ticket) {
    if (!classOf(ticket).queue.remove(ticket)) {
      return false;
    }
    queued.decrementAndGet();
    if (ticket.parent != null) {
      ticket.parent.childLeftQueue(ticket);
    }
    return true;
  }

  void release(Ticket ticket) {
    Place classPlace = ticket.classPlace;
    if (ticket.serverPlace != null) {
      ticket.serverPlace.leave(ticket);
    }
    if (classPlace != null) {
      classPlace.leave(ticket);
    }
    ticket.serverPlace = null;
    ticket.classPlace = null;
    if (ticket.parent != null && ticket.parent.queuedChildCount > 0) {
      // The parent is about to wake. It lends again if it still has to wait.
      ticket.parent.waiting = false;
    }
    if (queued() > 0) {
      admitInOrder();
      if (classPlace != null && classOf(ticket).room() > 0) {
        admitFirst(classOf(ticket).queue);
      }
    }
  }

  /** Lets one queued child of a waiting parent run in its place. */
  void lend(Ticket parent, @Nullable Ticket first) {
    if (first == null || !parent.queuedChildren().contains(first) || !admitFirst(List.of(first))) {
      admitFirst(parent.queuedChildren());
    }
  }

  /**
   * Makes the loans that no single event showed to be possible, and breaks a deadlock of classes.
   */
  void review(Collection<Ticket> running) {
    for (Ticket ticket : queue()) {
      if (!admitFirst(List.of(ticket)) && ticket.parent != null) {
        ticket.parent.tellOfRoom();
      }
    }
    Ticket victim = ClassDeadlock.victim(running, this::obstacle).orElse(null);
    Place serverPlace = victim == null ? null : find(server, victim);
    // Parents start and stop waiting without the lock, so one look can mislead.
    if (victim != null && serverPlace != null && victim.task.number == suspect) {
      seat(victim, serverPlace, new Place(classOf(victim)));
      withdraw(victim);
      admitted.accept(victim);
    }
    suspect = victim == null ? NOBODY : victim.task.number;
  }

  int queued() {
    return queued.get();
  }

  List<Ticket> queue() {
    return classes.values().stream()
        .flatMap(limit -> limit.queue.stream())
        .sorted(Ticket.ORDER)
        .toList();
  }

  int room() {
    return server.room();
  }

  int roomInClass(String className) {
    return classOf(className).room();
  }

  List<LimitUse> use() {
    List<LimitUse> use = new ArrayList<>(List.of(LimitUse.of("", server, queued())));
    new TreeMap<>(classes)
        .tailMap("", false)
        .forEach((name, limit) -> use.add(LimitUse.of(name, limit, limit.queue.size())));
    return use;
  }

  private ClassDeadlock.Obstacle obstacle(Ticket ticket) {
    Limit limit = classOf(ticket);
    boolean serverFull = find(server, ticket) == null;
    if (find(limit, ticket) != null) {
      return serverFull ? ClassDeadlock.Obstacle.MAXTASK : ClassDeadlock.Obstacle.NONE;
    }
    if (limit.max == 0) {
      return ClassDeadlock.Obstacle.NONE;
    }
    return serverFull ? ClassDeadlock.Obstacle.BOTH : ClassDeadlock.Obstacle.CLASS;
  }

  private void admitInOrder() {
    while (queued() > 0 && server.room() > 0) {
      Ticket best = null;
      for (Limit limit : classes.values()) {
        if (limit.room() > 0
            && !limit.queue.isEmpty()
            && (best == null || Ticket.ORDER.compare(limit.queue.first(), best) < 0)) {
          best = limit.queue.first();
        }
      }
      if (best == null || !admitFirst(List.of(best))) {
        return;
      }
    }
  }

  private boolean admitFirst(Collection<Ticket> candidates) {
    for (Ticket ticket : candidates) {
      if (place(ticket)) {
        withdraw(ticket);
        admitted.accept(ticket);
        return true;
      }
    }
    return false;
  }

  private boolean place(Ticket ticket) {
    Place serverPlace = find(server, ticket);
    if (serverPlace == null) {
      return false;
    }
    Place classPlace = null;
    if (!ticket.className.isEmpty()) {
      classPlace = find(classOf(ticket), ticket);
      if (classPlace == null) {
        return false;
      }
    }
    seat(ticket, serverPlace, classPlace);
    return true;
  }

  private static void seat(Ticket ticket, Place serverPlace, @Nullable Place classPlace) {
    ticket.serverPlace = serverPlace.enter(ticket);
    ticket.classPlace = classPlace == null ? null : classPlace.enter(ticket);
  }

  private static @Nullable Place find(Limit limit, Ticket ticket) {
    return limit.room() > 0 ? new Place(limit) : ticket.borrowable(limit);
  }

  private Limit classOf(Ticket ticket) {
    return classOf(ticket.className);
  }

  private Limit classOf(String className) {
    return classes.computeIfAbsent(className, name -> configure(name, new Limit()));
  }

  private Limit configure(String className, Limit limit) {
    limit.max = settings.find(TaskSettings.MAX_ACTIVE, className).orElse(Limit.NONE);
    limit.purgeThreshold =
        settings.find(TaskSettings.PURGE_THRESHOLD, className).orElse(Limit.NONE);
    return limit;
  }
}
