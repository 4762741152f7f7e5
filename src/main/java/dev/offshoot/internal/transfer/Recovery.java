package dev.offshoot.internal.transfer;

import dev.offshoot.internal.transfer.CopyProgress.Written;
import dev.offshoot.internal.transfer.FileTree.OpenFile;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Finds out what became of the staged files of an interrupted attempt, and finishes its work. */
record Recovery(Route route, CopyJournal journal) {

  /**
   * The files, by the name of their source, that are not known to have arrived.
   *
   * @param unsent certainly did not arrive
   * @param doubtful were either renamed and collected, or deleted under their temporary name
   */
  record Findings(Set<String> unsent, List<String> doubtful) {}

  Findings finish(List<Written> staged) throws IOException {
    Publishing publishing = new Publishing(route, journal);
    List<Written> whole = new ArrayList<>();
    for (Written file : staged) {
      if (temporary(file).filter(found -> found.size() == file.length()).isPresent()) {
        whole.add(file);
      }
    }
    // A rename that the earlier attempt had sent may land even now, so a failure proves nothing.
    Set<String> failed = publishing.publish(whole).keySet();
    Findings findings = new Findings(new HashSet<>(), new ArrayList<>());
    List<Written> gone = new ArrayList<>();
    for (Written file : staged) {
      if (whole.contains(file) && !failed.contains(file.name())) {
        continue;
      }
      if (temporary(file).isPresent() || awaitsAppend(file)) {
        findings.unsent().add(file.name());
      } else {
        gone.add(file);
        if (!isProven(file)) {
          findings.doubtful().add(file.name());
        }
      }
    }
    // Doubtful sources too, or the next copy of the same pattern would send them again.
    publishing.archive(gone);
    return findings;
  }

  private Optional<FileInfo> temporary(Written file) throws IOException {
    return route.to().stat(route.temporary(file.name())).get();
  }

  private Optional<FileInfo> target(Written file) throws IOException {
    return route.to().stat(route.target(file.name())).get();
  }

  private boolean awaitsAppend(Written file) throws IOException {
    return route.order().disposition() == Disposition.MOD
        && target(file).filter(found -> found.version().equals(file.targetVersion())).isPresent();
  }

  /** Whether the source has been archived, which follows the rename, or the target holds it. */
  private boolean isProven(Written file) throws IOException {
    try {
      Optional<String> archive = route.order().archive();
      if (archive.isPresent() && route.from().stat(route.source(file.name())).get().isEmpty()) {
        return route.from().stat(FileTree.join(archive.get(), file.name())).get().isPresent();
      }
      long size = target(file).map(FileInfo::size).orElse(-1L);
      boolean mayHaveGrown = route.order().disposition() == Disposition.MOD;
      return (mayHaveGrown ? size >= file.length() : size == file.length()) && holdsSource(file);
    } catch (IOException unreadable) {
      Failures.ofOneFile(unreadable);
      return false;
    }
  }

  private boolean holdsSource(Written file) throws IOException {
    OpenFile source = route.from().read(route.source(file.name())).get();
    try {
      OpenFile target = route.to().read(route.target(file.name())).get();
      try {
        return sameBytes(source, target, file);
      } finally {
        target.close();
      }
    } finally {
      source.close();
    }
  }

  private boolean sameBytes(OpenFile source, OpenFile target, Written file) throws IOException {
    long start = file.length() - file.sourceBytes();
    for (long at = 0; at < file.sourceBytes(); at += route.chunkSize()) {
      journal.checkStop();
      int length = (int) Math.min(route.chunkSize(), file.sourceBytes() - at);
      Pending<ByteBuffer> arrived = target.read(start + at, length);
      if (!source.read(at, length).get().equals(arrived.get())) {
        return false;
      }
    }
    return true;
  }
}
