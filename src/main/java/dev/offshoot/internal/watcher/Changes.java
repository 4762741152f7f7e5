package dev.offshoot.internal.watcher;

import dev.offshoot.internal.transfer.FileTree;
import java.util.LinkedHashSet;
import java.util.Set;

/** The change events that one inbox has yet to look at. Thread-safe. */
final class Changes {

  /** Beyond this, one listing is cheaper than the events. */
  private static final int MOST = 20_000;

  private final Runnable wake;
  private Set<String> paths = new LinkedHashSet<>();
  private boolean lost;

  Changes(Runnable wake) {
    this.wake = wake;
  }

  synchronized void changed(String subdirectory, String name) {
    if (paths.size() >= MOST) {
      lost();
    } else if (!name.startsWith(".") && paths.add(FileTree.join(subdirectory, name))) {
      wake.run();
    }
  }

  /** Some changes will never be reported. */
  synchronized void lost() {
    lost = true;
    wake.run();
  }

  synchronized boolean any() {
    return lost || !paths.isEmpty();
  }

  synchronized boolean takeLost() {
    boolean was = lost;
    lost = false;
    return was;
  }

  synchronized Set<String> takePaths() {
    Set<String> taken = paths;
    paths = new LinkedHashSet<>();
    return taken;
  }
}
