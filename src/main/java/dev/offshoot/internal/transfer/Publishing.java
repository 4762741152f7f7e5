package dev.offshoot.internal.transfer;

import dev.offshoot.internal.transfer.CopyProgress.Written;
import dev.offshoot.internal.transfer.Pending.Done;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Gives staged files their final names, and archives their sources. Both can be repeated safely.
 */
record Publishing(Route route, CopyJournal journal) {

  /** Another copy appended to the target first, so the staged file lacks those bytes. */
  static final class TargetChanged extends IOException {
    private static final long serialVersionUID = 1L;

    TargetChanged(String path) {
      super(path + " keeps changing while it is appended to");
    }
  }

  /**
   * Publishes what an interrupted attempt did not. A rename that it had sent may land even now, so
   * a failure counts only while its temporary file is still there.
   */
  Map<String, IOException> resume(List<Written> staged) throws IOException {
    List<Written> left = unpublished(staged);
    Map<String, IOException> failures = publish(left);
    if (!failures.isEmpty()) {
      failures.keySet().retainAll(unpublished(left).stream().map(Written::name).toList());
    }
    return failures;
  }

  private List<Written> unpublished(List<Written> staged) throws IOException {
    List<Written> left = new ArrayList<>();
    for (Written file : staged) {
      if (route.to().stat(route.temporary(file.name())).get().isPresent()) {
        left.add(file);
      }
    }
    return left;
  }

  /** Returns the failures, by the name of the source. */
  Map<String, IOException> publish(List<Written> staged) throws IOException {
    Map<String, Pending<Done>> renames = new LinkedHashMap<>();
    staged.forEach(file -> renames.put(file.name(), rename(file)));
    Map<String, IOException> failures = new LinkedHashMap<>();
    for (var rename : renames.entrySet()) {
      try {
        rename.getValue().get();
      } catch (IOException failure) {
        failures.put(rename.getKey(), Failures.ofOneFile(failure));
      }
    }
    route.to().syncDirectory(route.targetDirectory());
    return failures;
  }

  /** A source that is gone has been archived; one that has changed since is new work, and stays. */
  void archive(List<Written> published, String directory) throws IOException {
    FileTree from = route.from();
    from.createDirectories(directory);
    List<Pending<Pending<Done>>> moves = new ArrayList<>();
    for (Written file : published) {
      String source = route.source(file.name());
      String archived = FileTree.join(directory, file.name());
      Pending<Optional<FileInfo>> now = from.stat(source);
      Pending<Optional<FileInfo>> earlier = from.stat(archived);
      moves.add(
          () ->
              now.get().filter(it -> it.version().equals(file.sourceVersion())).isEmpty()
                  ? () -> Done.DONE
                  : from.move(
                      source, earlier.get().isEmpty() ? archived : archived + "." + route.id()));
    }
    List<Pending<Done>> moved = new ArrayList<>();
    for (Pending<Pending<Done>> move : moves) {
      moved.add(move.get());
    }
    for (Pending<Done> move : moved) {
      move.get();
    }
  }

  private Pending<Done> rename(Written file) {
    String temporary = route.temporary(file.name());
    String target = route.target(file.name());
    return switch (route.order().disposition()) {
      case NEW -> route.to().move(temporary, target);
      case RPL -> route.to().replace(temporary, target);
      case MOD ->
          Pending.now(
              () ->
                  journal.alone(
                      () -> {
                        if (!route
                            .to()
                            .stat(target)
                            .get()
                            .map(FileInfo::version)
                            .orElse("")
                            .equals(file.targetVersion())) {
                          throw new TargetChanged(target);
                        }
                        return route.to().replace(temporary, target).get();
                      }));
    };
  }
}
