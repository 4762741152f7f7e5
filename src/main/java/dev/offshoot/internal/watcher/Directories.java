package dev.offshoot.internal.watcher;

import dev.offshoot.internal.transfer.Failures;
import dev.offshoot.internal.transfer.FileTree;
import java.io.IOException;
import java.util.HashSet;
import java.util.Set;

/** The directories that some renames touch, so that each is created or flushed only once. */
final class Directories {

  private final FileTree files;
  private final Set<String> touched = new HashSet<>();

  Directories(FileTree files) {
    this.files = files;
  }

  /** Returns false if the directory is still there. */
  static boolean removeIfEmpty(FileTree files, String directory) throws IOException {
    try {
      files.deleteDirectory(directory.replaceFirst("/$", "")).get();
      return true;
    } catch (IOException notEmpty) {
      Failures.ofOneFile(notEmpty);
      return false;
    }
  }

  /** Creates the directory that a file is to go in. */
  void createFor(String file) throws IOException {
    String directory = FileTree.directoryOf(file);
    if (!touched.contains(directory)) {
      files.createDirectories(directory);
      touched.add(directory);
    }
  }

  void left(String file) {
    touched.add(FileTree.directoryOf(file));
  }

  /** Makes the renames outlast a power failure, as the record of them will. */
  void sync() throws IOException {
    for (String directory : touched) {
      if (files.stat(directory).get().isPresent()) {
        files.syncDirectory(directory);
      }
    }
  }
}
