package dev.offshoot.testing;

import dev.offshoot.internal.task.UnitsOfWork;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;

/** Units of work that hold only what is to happen when they end. */
final class MemoryUnitsOfWork implements UnitsOfWork {
  private record Change(Runnable onCommit, Runnable onRollback) {}

  private final Map<Thread, List<Change>> open = new ConcurrentHashMap<>();

  /** Ties a change to the calling thread's unit of work. With none open, it commits at once. */
  void enlist(Runnable onCommit, Runnable onRollback) {
    List<Change> changes = open.get(Thread.currentThread());
    if (changes == null) {
      onCommit.run();
    } else {
      changes.add(new Change(onCommit, onRollback));
    }
  }

  @Override
  public Runnable begin(Duration timeout) {
    open.put(Thread.currentThread(), new ArrayList<>());
    return () -> {};
  }

  @Override
  public void commit() {
    close().forEach(change -> change.onCommit().run());
  }

  @Override
  public boolean rollback() {
    boolean wasOpen = open.containsKey(Thread.currentThread());
    List<Change> changes = close();
    Collections.reverse(changes);
    changes.forEach(change -> change.onRollback().run());
    return wasOpen;
  }

  @Override
  public void checkDemarcationAllowed() {}

  private List<Change> close() {
    return Objects.requireNonNullElseGet(open.remove(Thread.currentThread()), ArrayList::new);
  }
}
