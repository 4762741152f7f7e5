package dev.offshoot.internal.task;

import java.util.Collection;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * Finds parents that block each other through classes: each holds the class that another's child
 * needs. A loan cannot help, as it goes only to the lender's own descendants.
 */
final class ClassDeadlock {
  private ClassDeadlock() {}

  /**
   * Returns a queued child that must be let past its class's limit, if no task can end otherwise.
   *
   * @param notBlocked tells a child whose class has room, or was closed on purpose
   */
  static Optional<Ticket> victim(Collection<Ticket> running, Predicate<Ticket> notBlocked) {
    Set<Ticket> stuck =
        running.stream()
            .filter(ticket -> ticket.waiting)
            .collect(Collectors.toCollection(HashSet::new));
    Set<String> movingClasses = new HashSet<>();
    int before;
    do {
      before = stuck.size();
      for (Ticket ticket : running) {
        if (!stuck.contains(ticket)) {
          stuck.remove(ticket.parent);
          movingClasses.add(ticket.classPlace == null ? "" : ticket.className);
        }
      }
      stuck.removeIf(
          parent ->
              parent.queuedChildren().stream()
                      .anyMatch(
                          child ->
                              movingClasses.contains(child.className) || notBlocked.test(child))
                  || (parent.queuedChildCount == 0
                      && running.stream().noneMatch(other -> other.parent == parent)));
    } while (stuck.size() < before);
    return stuck.stream()
        .flatMap(parent -> parent.queuedChildren().stream())
        .filter(
            child -> stuck.stream().anyMatch(holder -> holder.className.equals(child.className)))
        .min(Ticket.ORDER);
  }
}
