package dev.offshoot.internal.queue;

import dev.offshoot.internal.store.Entry;
import dev.offshoot.internal.store.EntryFilter;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** Picks the {@link EntryObserver}s of an entry. */
final class Observers {
  private final Supplier<List<EntryObserver>> all;

  Observers(Supplier<List<EntryObserver>> all) {
    this.all = all;
  }

  List<EntryObserver> of(Entry entry) {
    List<EntryObserver> observing = new ArrayList<>(0);
    for (EntryObserver observer : all.get()) {
      if (observer.observes(entry)) {
        observing.add(observer);
      }
    }
    return observing;
  }

  boolean anyWritesWhenDone(Entry entry) {
    return entry.origin() != null && of(entry).stream().anyMatch(EntryObserver::writesWhenDone);
  }

  void removing(EntryFilter filter) {
    all.get().forEach(observer -> observer.removing(filter));
  }

  void settling(Entry entry, EntryObserver.Fate fate, String reason) {
    if (entry.origin() != null) {
      of(entry).forEach(observer -> observer.settling(entry, fate, reason));
    }
  }
}
