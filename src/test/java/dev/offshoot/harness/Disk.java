package dev.offshoot.harness;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;

/** File operations without checked exceptions. */
public final class Disk {
  private Disk() {}

  static Path emptyDirectory(Path directory) {
    Processes.run("rm", "-rf", directory.toString());
    Processes.run("mkdir", "-p", directory.toString());
    return directory;
  }

  /** Copies a file, or a directory's contents, keeping permissions. */
  static void copy(Path from, Path to) {
    Processes.run("mkdir", "-p", to.getParent().toString());
    Processes.run("cp", "-Rp", Files.isDirectory(from) ? from + "/." : from + "", to.toString());
  }

  /** Replaces a file in one step, since a running server may be reading it. */
  public static void write(Path file, String text) {
    try {
      Path draft = Files.createDirectories(file.getParent()).resolve(".draft");
      Files.move(Files.writeString(draft, text), file, StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The text so far of a file that may be missing, or end in half a character. */
  public static String read(Path file) {
    try {
      return Files.exists(file) ? new String(Files.readAllBytes(file), StandardCharsets.UTF_8) : "";
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
