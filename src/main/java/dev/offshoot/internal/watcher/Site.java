package dev.offshoot.internal.watcher;

import dev.offshoot.Watch;
import dev.offshoot.internal.transfer.FileTree;
import java.time.Instant;
import java.time.temporal.ChronoUnit;

/** A watched directory, and what the parts of its inbox share. */
record Site(Watch.Rules rules, Owner owner, Places places, FileRecords records, Troubles troubles) {

  String resolve(String path) {
    return FileTree.join(rules.directory(), path);
  }

  String archive(String directory) {
    String archive = rules.archive();
    return archive.startsWith("/") ? archive : FileTree.join(directory, archive);
  }

  String batches() {
    return TakenFile.batches(rules.directory(), owner.key());
  }

  boolean isLocal() {
    return rules.node().isEmpty();
  }

  TakenFile file(String batch, String path, long size, Instant modified) {
    return new TakenFile(
        owner.key(),
        rules.node(),
        rules.directory(),
        batch,
        size,
        modified.truncatedTo(ChronoUnit.MILLIS),
        path);
  }

  void store(Runnable work) {
    owner.stored(
        () -> {
          work.run();
          return true;
        });
  }
}
