package dev.offshoot.internal.transfer;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.offshoot.internal.transfer.FileInfo.Kind;
import java.io.IOException;
import java.util.UUID;

/**
 * Where the files of one copy come from and go to.
 *
 * @param id differs between copies, and stays the same across restarts of one
 * @param intoDirectory whether the target is a directory in which files keep their names
 */
record Route(
    FileTree from, FileTree to, CopyOrder order, String id, int attempt, boolean intoDirectory) {
  static final String TEMPORARY = ".offshoot-";

  static Route of(FileTree from, FileTree to, CopyOrder order, String id, int attempt)
      throws IOException {
    boolean directory =
        order.source().hasWildcards()
            || order.target().endsWith("/")
            || to.stat(order.target()).get().filter(it -> it.kind() == Kind.DIRECTORY).isPresent();
    return new Route(from, to, order, id, attempt, directory);
  }

  Route inAttempt(int other) {
    return new Route(from, to, order, id, other, intoDirectory);
  }

  String source(String name) {
    return order.source().directory().path() + name;
  }

  String targetDirectory() {
    return intoDirectory ? order.target() : FileTree.directoryOf(order.target());
  }

  String target(String name) {
    return intoDirectory ? FileTree.join(order.target(), name) : order.target();
  }

  /** A hidden name beside the target, which no pattern for the final name matches. */
  String temporary(String name) {
    String writer = attempt == 0 ? id : id + "#" + attempt;
    UUID unique = UUID.nameUUIDFromBytes((writer + "/" + name).getBytes(UTF_8));
    return FileTree.join(targetDirectory(), TEMPORARY + unique + ".part");
  }

  int chunkSize() {
    return Math.min(from.chunkSize(), to.chunkSize());
  }
}
