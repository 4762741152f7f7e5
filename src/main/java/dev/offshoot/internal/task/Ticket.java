package dev.offshoot.internal.task;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * A task's standing with {@link Admission}. The dispatcher's lock guards all but what is volatile.
 */
final class Ticket {
  /** Higher priority first, then order of arrival. */
  static final Comparator<Ticket> ORDER =
      (a, b) ->
          a.priority != b.priority
              ? Integer.compare(b.priority, a.priority)
              : Long.compare(a.task.number, b.task.number);

  final RunningTask task;
  final @Nullable Ticket parent;
  final int priority;
  final String className;
  final boolean needsPlace;

  @Nullable Place serverPlace;
  @Nullable Place classPlace;
  @Nullable NavigableSet<Ticket> queuedChildren;
  volatile int queuedChildCount;

  /** True while the task waits for its children, and so may lend them its places. */
  volatile boolean waiting;

  /** True while the task waits in RUN for the queue to shorten. */
  volatile boolean awaitingRoom;

  Ticket(RunningTask task, @Nullable Ticket parent, TaskRequest request) {
    this.task = task;
    this.parent = parent;
    this.priority = request.priority;
    this.className = request.policy.transactionClass();
    this.needsPlace = request.needsPlace;
  }

  Collection<Ticket> queuedChildren() {
    return queuedChildren == null ? List.of() : queuedChildren;
  }

  void childQueued(Ticket child) {
    if (queuedChildren == null) {
      queuedChildren = new TreeSet<>(ORDER);
    }
    queuedChildren.add(child);
    queuedChildCount = queuedChildren.size();
  }

  void childLeftQueue(Ticket child) {
    requireNonNull(queuedChildren).remove(child);
    queuedChildCount = queuedChildren.size();
    tellOfRoom();
  }

  void tellOfRoom() {
    if (awaitingRoom) {
      task.suspension.wake();
    }
  }

  /** Finds a place under the limit that an unbroken line of waiting ancestors is not using. */
  @Nullable Place borrowable(Limit limit) {
    for (Ticket ancestor = parent;
        ancestor != null && ancestor.waiting;
        ancestor = ancestor.parent) {
      for (Place place : Arrays.asList(ancestor.serverPlace, ancestor.classPlace)) {
        if (place != null && place.canLend(limit, ancestor)) {
          return place;
        }
      }
    }
    return null;
  }
}
