package dev.offshoot.internal.queue;

import dev.offshoot.internal.setting.Settings;
import java.util.Comparator;
import java.util.NavigableSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Bounds the started tasks that have a unit of work. Each needs a connection to commit, so more of
 * them than the pool holds would only wait for one, and starve requests and children.
 */
final class Gate {
  private final Settings settings;
  private volatile int most;

  // Guarded by this.
  private final NavigableSet<StartedTask> queue =
      new TreeSet<>(
          Comparator.comparingInt((StartedTask started) -> -started.run.entry().priority())
              .thenComparingLong(started -> started.number));
  private int inside;

  Gate(Settings settings) {
    this.settings = settings;
    settings.watch(this::configure);
  }

  synchronized int free() {
    return Math.max(0, most - inside);
  }

  synchronized void add(StartedTask started) {
    queue.add(started);
  }

  /** The next task to go in, if there is one and room for it. It must {@link #leave} later. */
  synchronized @Nullable StartedTask next() {
    if (inside >= most || queue.isEmpty()) {
      return null;
    }
    inside++;
    return queue.pollFirst();
  }

  synchronized void leave() {
    inside--;
  }

  /** False if the task has already gone in. */
  synchronized boolean withdraw(StartedTask started) {
    return queue.remove(started);
  }

  private void configure() {
    most = settings.get(QueueSettings.MAX_STARTED);
  }
}
