package dev.offshoot.internal.transfer;

import dev.offshoot.internal.transfer.CopyProgress.Written;
import dev.offshoot.internal.transfer.FileInfo.Kind;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * One restartable copy. Files go in batches: staged under temporary names, recorded, then renamed.
 * Every temporary name is recorded before it is used, and a file that may have been renamed is
 * never sent again.
 */
public final class Copy {
  private static final int BATCH_FILES = 100;
  private static final int MOST_FAILURES = 100;
  private static final int TRIES_OF_A_CHANGING_SOURCE = 3;

  /** The end of a copy: with a failure when any file did not arrive. */
  public record Result(CopyProgress progress, Optional<String> failure) {}

  private final FileTree from;
  private final FileTree to;
  private final CopyOrder order;
  private final String id;
  private final CopyJournal journal;
  private final Deque<FileInfo> waiting = new ArrayDeque<>();
  private final Set<String> again = new TreeSet<>();
  private final List<String> failures = new ArrayList<>();
  private final Map<String, Integer> changes = new HashMap<>();
  private CopyProgress progress = CopyProgress.NONE;

  /** Whether another attempt may use the temporary files of the batch that is being staged. */
  private boolean relied;

  /** The id names temporary files: it differs between copies, and is the same after a restart. */
  public Copy(FileTree from, FileTree to, CopyOrder order, String id, CopyJournal journal) {
    this.from = from;
    this.to = to;
    this.order = order;
    this.id = id;
    this.journal = journal;
  }

  /**
   * Copies what the earlier progress leaves to do.
   *
   * @throws IOException when the session is lost or the thread interrupted
   */
  public Result run(CopyProgress earlier) throws IOException {
    progress = earlier;
    again.addAll(earlier.again());
    try {
      Route route = takeUp(Route.of(from, to, order, id, earlier.attempt()));
      try {
        copyAll(route);
      } catch (IOException failure) {
        report(failure);
      }
      deleteTemporaries(route, again);
    } catch (IOException failure) {
      report(failure);
    }
    failures.addAll(0, progress.doubtful().stream().map(Copy::doubt).toList());
    String more = failures.size() > 1 ? " (and " + (failures.size() - 1) + " more)" : "";
    return new Result(
        progress.doubting(List.of()), failures.stream().findFirst().map(first -> first + more));
  }

  /**
   * Settles what an earlier attempt left. Its server may only be frozen, and go on to empty or
   * rename its temporary files when it wakes. So a file that starts again gets a name of its own.
   */
  private Route takeUp(Route earlier) throws IOException {
    if (!progress.staged().isEmpty()) {
      recover(earlier);
    }
    if (again.isEmpty() || !progress.partial().isEmpty()) {
      return earlier;
    }
    deleteTemporaries(earlier, again);
    progress = progress.nextAttempt();
    return earlier.inAttempt(progress.attempt());
  }

  private void copyAll(Route route) throws IOException {
    waiting.addAll(sources());
    progress = progress.expecting(List.copyOf(waiting));
    if (!waiting.isEmpty()) {
      to.createDirectories(route.targetDirectory());
      // Now, since a source that is delivered but not archived would be sent again by the next
      // copy.
      if (order.archive().isPresent()) {
        from.createDirectories(order.archive().get());
      }
    }
    while (!waiting.isEmpty() && failures.size() < MOST_FAILURES) {
      stage(route, nextBatch());
      Map<String, IOException> failed = new Publishing(route, journal).publish(progress.staged());
      settle(route, failed.keySet());
      for (var failure : failed.entrySet()) {
        fail(route, failure.getKey(), failure.getValue());
      }
    }
  }

  /** Settles the files that an interrupted attempt had staged, and perhaps renamed. */
  private void recover(Route route) throws IOException {
    Recovery.Findings found = new Recovery(route, journal).finish(progress.staged());
    progress =
        progress.doubting(
            Stream.concat(progress.doubtful().stream(), found.doubtful().stream()).toList());
    settle(route, found.unsent());
  }

  private void report(IOException failure) throws IOException {
    failures.add(Failures.describe(Failures.ofOneFile(failure)));
  }

  private static String doubt(String name) {
    return name
        + " may not have arrived: the copy was cut off while it was renamed, and the target does not"
        + " hold it now. Ask whether it was collected and, if not, submit it anew."
        + " A release does not send it again";
  }

  private List<FileInfo> sources() throws IOException {
    FilePattern pattern = order.source();
    if (!pattern.hasWildcards()) {
      return progress.files() > 0 ? List.of() : List.of(source(pattern.path()));
    }
    Predicate<String> matcher = pattern.matcher();
    List<FileInfo> found =
        from.list(pattern.directory().path()).stream()
            .filter(file -> file.kind() == Kind.FILE && !file.name().startsWith(Route.TEMPORARY))
            .filter(
                file -> file.name().compareTo(progress.after()) > 0 || again.contains(file.name()))
            .filter(file -> matcher.test(file.name()))
            .sorted(Comparator.comparing(FileInfo::name))
            .toList();
    if (found.isEmpty() && progress.files() == 0) {
      throw new FileSystemException(pattern.path(), null, "no file matches");
    }
    return found;
  }

  private FileInfo source(String path) throws IOException {
    FileInfo source = from.stat(path).get().orElseThrow(() -> new NoSuchFileException(path));
    if (source.kind() != Kind.FILE) {
      throw new FileSystemException(
          path,
          null,
          "is not a plain file. To copy the files of a directory, end the path with /*");
    }
    return source;
  }

  /** Small files go together. A large one goes alone, as does one that is appended. */
  private List<FileInfo> nextBatch() {
    List<FileInfo> batch = new ArrayList<>(List.of(waiting.remove()));
    long bytes = batch.get(0).size();
    while (order.disposition() != Disposition.MOD
        && batch.size() < BATCH_FILES
        && !waiting.isEmpty()) {
      bytes += waiting.element().size();
      if (bytes > Pump.BYTES_IN_FLIGHT) {
        break;
      }
      batch.add(waiting.remove());
    }
    return batch;
  }

  private void stage(Route route, List<FileInfo> batch) throws IOException {
    journal.checkStop();
    batch.forEach(source -> again.add(source.name()));
    save(route, progress.past("", List.copyOf(again)));
    Map<Staging, Staging.Phase> active = new LinkedHashMap<>();
    List<Written> staged = new ArrayList<>();
    relied = !progress.partial().isEmpty();
    try {
      for (FileInfo source : batch) {
        Staging file =
            new Staging(
                route,
                source,
                journal,
                written -> {
                  rely(route);
                  save(route, progress.with(List.of(), List.of(written)));
                });
        active.put(file, file.begin(progress.partial()));
      }
      while (!active.isEmpty()) {
        for (Staging file : List.copyOf(active.keySet())) {
          advance(route, file, active).ifPresent(staged::add);
        }
      }
      rely(route);
    } catch (IOException | RuntimeException stopped) {
      abandon(route, batch, stopped);
      throw stopped;
    } finally {
      active.keySet().forEach(Staging::close);
    }
    staged.forEach(file -> again.remove(file.name()));
    save(
        route,
        progress
            .with(staged, List.of())
            .past(batch.get(batch.size() - 1).name(), List.copyOf(again)));
  }

  /**
   * Makes sure that the copy is still ours now that its temporary files exist. Whoever takes over
   * after this finds them, and whoever took over before it never will.
   */
  private void rely(Route route) {
    if (!relied) {
      save(route, progress);
      relied = true;
    }
  }

  private void abandon(Route route, List<FileInfo> batch, Exception stopped) {
    if (relied) {
      return;
    }
    // A takeover interrupts the task, and an interrupted thread would send nothing.
    boolean interrupted = Thread.interrupted();
    try {
      deleteTemporaries(route, batch.stream().map(FileInfo::name).toList());
    } catch (IOException failure) {
      stopped.addSuppressed(failure);
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  private void deleteTemporaries(Route route, Collection<String> names) throws IOException {
    for (String name : names) {
      to.delete(route.temporary(name)).get();
    }
  }

  private Optional<Written> advance(Route route, Staging file, Map<Staging, Staging.Phase> active)
      throws IOException {
    try {
      Optional<Staging.Phase> next = Objects.requireNonNull(active.get(file)).run();
      if (file.resumedAt() > 0) {
        progress = progress.resumed(file.resumedAt());
      }
      if (next.isPresent()) {
        active.put(file, next.get());
        return Optional.empty();
      }
      active.remove(file);
      return Optional.of(file.whole());
    } catch (IOException failure) {
      file.close();
      active.remove(file);
      fail(route, file.name(), Failures.ofOneFile(failure));
      return Optional.empty();
    }
  }

  /** Records that the staged files have arrived, but for these, which are to go again. */
  private void settle(Route route, Set<String> unsent) {
    List<Written> arrived =
        progress.staged().stream().filter(file -> !unsent.contains(file.name())).toList();
    again.addAll(unsent);
    if (order.archive().isPresent()) {
      journal.release();
    }
    save(route, progress.arrived(arrived).past("", List.copyOf(again)));
  }

  /** A file that changed underway goes again from its start; any other failure is reported. */
  private void fail(Route route, String name, IOException failure) throws IOException {
    try {
      to.delete(route.temporary(name)).get();
      if (failure instanceof Publishing.TargetChanged
          || (failure instanceof Pump.SourceChanged
              && changes.merge(name, 1, Integer::sum) < TRIES_OF_A_CHANGING_SOURCE)) {
        waiting.addFirst(source(route.source(name)));
        return;
      }
    } catch (IOException further) {
      failure.addSuppressed(Failures.ofOneFile(further));
    }
    failures.add(Failures.describe(failure));
  }

  private void save(Route route, CopyProgress now) {
    Stream<String> unfinished =
        Stream.concat(now.again().stream(), now.staged().stream().map(Written::name));
    journal.save(now, unfinished.map(route::temporary).toList());
    progress = now;
  }
}
