package dev.offshoot.internal.watcher;

import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The files that have been seen, and since when each has been unchanged. It goes by this server's
 * own observations, in {@link System#nanoTime}, since a file's own times can be old or skewed.
 */
final class Candidates {

  /** A file as it was last seen, by its path below the watched directory. */
  record Seen(String path, String version, long since) {}

  /** Longest unchanged first. */
  private final Map<String, Seen> seen = new LinkedHashMap<>();

  private final long quiet;

  Candidates(Duration quiet) {
    this.quiet = quiet.toNanos();
  }

  void saw(String path, String version, long now) {
    Seen earlier = seen.get(path);
    if (earlier == null || !earlier.version().equals(version)) {
      seen.remove(path);
      seen.put(path, new Seen(path, version, now));
    }
  }

  /** Removes and returns files whose quiet time is over. They must be looked at once more. */
  List<Seen> takeRipe(int most, long now) {
    List<Seen> ripe =
        seen.values().stream().takeWhile(file -> now - file.since() >= quiet).limit(most).toList();
    ripe.forEach(file -> seen.remove(file.path()));
    return ripe;
  }

  long nanosUntilRipe(long now) {
    return seen.isEmpty()
        ? Long.MAX_VALUE
        : Math.max(0, quiet - (now - seen.values().iterator().next().since()));
  }

  boolean isEmpty() {
    return seen.isEmpty();
  }
}
