package dev.offshoot.internal.transfer;

import dev.offshoot.internal.transfer.CopyProgress.Written;
import dev.offshoot.internal.transfer.FileInfo.Kind;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.util.ArrayDeque;
import java.util.ArrayList;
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

/**
 * One restartable copy. Files go in batches: staged under temporary names, recorded, then renamed.
 * A recorded file whose temporary name is gone has therefore arrived, and is never sent again.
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
      Route route = Route.of(from, to, order, id);
      Publishing publishing = new Publishing(route, journal);
      if (!progress.staged().isEmpty()) {
        finish(route, publishing, publishing.resume(progress.staged()));
        waiting.clear();
        failures.clear();
      }
      waiting.addAll(sources());
      progress = progress.expecting(List.copyOf(waiting));
      if (!waiting.isEmpty()) {
        to.createDirectories(route.targetDirectory());
      }
      while (!waiting.isEmpty() && failures.size() < MOST_FAILURES) {
        stage(route, nextBatch());
        finish(route, publishing, publishing.publish(progress.staged()));
      }
    } catch (IOException failure) {
      failures.add(0, Failures.describe(Failures.ofOneFile(failure)));
    }
    String more = failures.size() > 1 ? " (and " + (failures.size() - 1) + " more)" : "";
    return new Result(progress, failures.stream().findFirst().map(first -> first + more));
  }

  /** Removes the temporary files of a copy that will not be resumed. */
  public void abandon(CopyProgress last) throws IOException {
    Route route = Route.of(from, to, order, id);
    List<String> names = new ArrayList<>(again);
    last.staged().forEach(file -> names.add(file.name()));
    last.partial().forEach(file -> names.add(file.name()));
    for (String name : names) {
      to.delete(route.temporary(name)).get();
    }
  }

  private List<FileInfo> sources() throws IOException {
    FilePattern pattern = order.source();
    if (!pattern.hasWildcards()) {
      return progress.files() > 0 ? List.of() : List.of(source(pattern.path()));
    }
    List<FileInfo> found =
        from.list(pattern.directory().path()).stream()
            .filter(file -> file.kind() == Kind.FILE && !file.name().startsWith(Route.TEMPORARY))
            .filter(
                file -> file.name().compareTo(progress.after()) > 0 || again.contains(file.name()))
            .filter(file -> pattern.matches(file.name()))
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
    Map<Staging, Staging.Phase> active = new LinkedHashMap<>();
    List<Written> staged = new ArrayList<>();
    try {
      for (FileInfo source : batch) {
        again.add(source.name());
        Staging file =
            new Staging(
                route,
                source,
                journal,
                written -> save(progress.with(List.of(), List.of(written))));
        active.put(file, file.begin(progress.partial()));
      }
      while (!active.isEmpty()) {
        for (Staging file : List.copyOf(active.keySet())) {
          advance(route, file, active).ifPresent(staged::add);
        }
      }
    } finally {
      active.keySet().forEach(Staging::close);
    }
    staged.forEach(file -> again.remove(file.name()));
    save(
        progress
            .with(staged, List.of())
            .past(batch.get(batch.size() - 1).name(), List.copyOf(again)));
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

  private void finish(Route route, Publishing publishing, Map<String, IOException> failed)
      throws IOException {
    List<Written> published =
        progress.staged().stream().filter(file -> !failed.containsKey(file.name())).toList();
    if (!failed.isEmpty()) {
      // Recorded before their temporary files go, or a restart would take them for published.
      again.addAll(failed.keySet());
      save(progress.with(published, List.of()).past("", List.copyOf(again)));
      for (var failure : failed.entrySet()) {
        fail(route, failure.getKey(), failure.getValue());
      }
    }
    if (order.archive().isPresent()) {
      publishing.archive(published, order.archive().get());
    }
    progress = progress.arrived(published);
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

  private void save(CopyProgress now) {
    journal.save(now);
    progress = now;
  }
}
