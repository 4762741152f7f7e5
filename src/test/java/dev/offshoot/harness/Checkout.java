package dev.offshoot.harness;

import java.io.File;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Where the build left what a server needs. */
public final class Checkout {
  public static final Path ROOT = Path.of(System.getProperty("checkout", "")).toAbsolutePath();
  public static final Path TARGET = ROOT.resolve("target");
  static final Path LIBERTY = TARGET.resolve("liberty/wlp");

  private static final Path SERVERS = Disk.emptyDirectory(TARGET.resolve("servers"));

  private Checkout() {}

  /** A new directory that stays for inspection until the next run. */
  public static synchronized Path newDirectory(String name) {
    int number = 1;
    while (SERVERS.resolve(name + "-" + number).toFile().exists()) {
      number++;
    }
    return Disk.emptyDirectory(SERVERS.resolve(name + "-" + number));
  }

  /** The jars that the module depends on at run time. */
  public static List<File> libraries() {
    String path = Disk.read(TARGET.resolve("libraries.txt"));
    return Stream.of(path.split(File.pathSeparator)).map(File::new).toList();
  }

  /** The jar that a class was loaded from. */
  public static Path jarOf(Class<?> type) {
    try {
      return Path.of(type.getProtectionDomain().getCodeSource().getLocation().toURI());
    } catch (URISyntaxException e) {
      throw new IllegalStateException(e);
    }
  }
}
