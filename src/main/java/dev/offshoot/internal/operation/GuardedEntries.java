package dev.offshoot.internal.operation;

import dev.offshoot.OffshootException;
import dev.offshoot.internal.container.Shared;
import dev.offshoot.internal.queue.Entries;
import dev.offshoot.internal.store.EntryFilter;
import dev.offshoot.internal.task.Caller;
import dev.offshoot.internal.task.Definition;
import dev.offshoot.internal.task.Programs;
import jakarta.inject.Inject;
import java.util.Locale;
import java.util.Optional;

/**
 * Lets an operator set an entry going only with the roles of its transaction. Offshoot's own
 * transactions are exempt: their roles only keep clients from starting them.
 */
@Shared
final class GuardedEntries {
  private static final String BUILT_IN = "offshoot.";

  private final Programs programs;
  private final Entries entries;

  @Inject
  GuardedEntries(Programs programs, Entries entries) {
    this.programs = programs;
    this.entries = entries;
  }

  /** Narrows a filter to what the caller may run. Refuses one that names something else. */
  EntryFilter runnableBy(Caller caller, EntryFilter filter) {
    Optional<String> named =
        filter
            .transid()
            .or(() -> filter.onlyId().flatMap(entries::find).map(view -> view.entry().transid()));
    named
        .flatMap(programs::find)
        .filter(GuardedEntries::isGuarded)
        .ifPresent(definition -> definition.checkAllowed(caller));
    return filter.sparing(
        programs.all().stream()
            .filter(definition -> isGuarded(definition) && !allows(definition, caller))
            .map(Definition::transid)
            .toList());
  }

  private static boolean isGuarded(Definition definition) {
    return !definition.transid().toLowerCase(Locale.ROOT).startsWith(BUILT_IN);
  }

  private static boolean allows(Definition definition, Caller caller) {
    try {
      definition.checkAllowed(caller);
      return true;
    } catch (OffshootException refused) {
      return false;
    }
  }
}
