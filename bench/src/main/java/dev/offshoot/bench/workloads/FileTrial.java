package dev.offshoot.bench.workloads;

import dev.offshoot.bench.Trial;
import dev.offshoot.internal.transfer.FileArea;
import jakarta.inject.Inject;
import jakarta.json.JsonObject;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/**
 * Fills a directory, and times one side on it. With {@code rate}, the figure is files per second
 * from the start of watching until the last is archived. Otherwise the files do not match, and it
 * is the median milliseconds from the rename of one that does until its work begins.
 */
abstract class FileTrial implements Trial {
  private static final int RENAMES = 21;

  @Inject FileWork work;
  @Inject FileArea area;

  /** The directory's name, below the file root. */
  abstract String name();

  abstract void prepare(Path directory) throws Exception;

  abstract void start() throws Exception;

  abstract void stop() throws Exception;

  @Override
  public double measure(JsonObject parameters) throws Exception {
    int files = parameters.getInt("files");
    boolean rate = parameters.getBoolean("rate");
    Path directory = Files.createDirectories(area.roots().resolve(name()));
    for (int i = 0; i < files; i++) {
      Files.writeString(directory.resolve(i + (rate ? ".txt" : ".other")), "file " + i);
    }
    prepare(directory);
    double figure;
    try {
      figure = rate ? rate(directory, files) : delay(directory);
    } finally {
      stop();
    }
    work.checkAndReset(rate ? files : RENAMES);
    try (Stream<Path> all = Files.walk(directory)) {
      for (Path file : all.filter(Files::isRegularFile).toList()) {
        Files.delete(file);
      }
    }
    return figure;
  }

  private double rate(Path directory, int files) throws Exception {
    long began = System.nanoTime();
    start();
    for (int i = 0; i < files; i++) {
      work.nextBeginning();
    }
    awaitArchived(directory, files);
    return files * 1e9 / (System.nanoTime() - began);
  }

  private double delay(Path directory) throws Exception {
    start();
    Random pauses = new Random(1);
    double[] millis = new double[RENAMES];
    for (int i = 0; i < RENAMES; i++) {
      Path draft = Files.writeString(directory.resolveSibling("draft"), "file " + i);
      Thread.sleep(20 + pauses.nextInt(20));
      long renamed = System.nanoTime();
      Files.move(draft, directory.resolve(i + ".txt"));
      millis[i] = (work.nextBeginning() - renamed) / 1e6;
    }
    awaitArchived(directory, RENAMES);
    Arrays.sort(millis);
    return millis[RENAMES / 2];
  }

  private static void awaitArchived(Path directory, int files) throws InterruptedException {
    long deadline = System.nanoTime() + TimeUnit.MINUTES.toNanos(5);
    for (int i = 0; i < files; i++) {
      while (!Files.exists(directory.resolve(".archive/" + i + ".txt"))) {
        if (System.nanoTime() - deadline > 0) {
          throw new IllegalStateException("File " + i + " was never archived.");
        }
        Thread.sleep(1);
      }
    }
  }
}
