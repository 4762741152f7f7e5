package dev.offshoot.internal.task;

import dev.offshoot.Condition;
import dev.offshoot.OffshootException;
import org.jspecify.annotations.Nullable;

/** The commands that the layers above supply, each once it has started. Thread-safe. */
public final class Ports {
  private volatile @Nullable StoredCommands stored;
  private volatile @Nullable ItemCommands items;
  private volatile @Nullable TimeCommands time;

  Ports() {}

  public void storeWith(StoredCommands commands) {
    stored = commands;
  }

  public void takeItemsWith(ItemCommands commands) {
    items = commands;
  }

  public void tellTimeWith(TimeCommands commands) {
    time = commands;
  }

  StoredCommands stored() {
    return started(stored);
  }

  ItemCommands items() {
    return started(items);
  }

  TimeCommands time() {
    return started(time);
  }

  private static <T> T started(@Nullable T commands) {
    if (commands == null) {
      throw new OffshootException(
          Condition.RESUNAVAIL, 0, "This command needs the queue, which has not started yet.");
    }
    return commands;
  }
}
