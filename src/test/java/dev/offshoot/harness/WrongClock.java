package dev.offshoot.harness;

import java.io.File;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Sets one process's clock apart from the machine's, with libfaketime. */
final class WrongClock {
  private WrongClock() {}

  static Map<String, String> environment(Duration offset) {
    Optional<File> library =
        Stream.ofNullable(new File("/usr/lib").listFiles())
            .flatMap(Stream::of)
            .map(architecture -> new File(architecture, "faketime/libfaketimeMT.so.1"))
            .filter(File::exists)
            .findAny();
    Installed.require(library.isPresent(), "libfaketime");
    return Map.of(
        "LD_PRELOAD",
        library.orElseThrow().toString(),
        "FAKETIME",
        "%+d".formatted(offset.toSeconds()),
        // With the monotonic clock left alone, the JVM's timed waits return at once.
        "FAKETIME_DONT_FAKE_MONOTONIC",
        "0",
        "NO_FAKE_STAT",
        "1");
  }

  /** The library leaves its shared memory behind when a script hands its process over to Java. */
  static void tidyAfter(Process process) {
    Stream.of("faketime_shm_", "sem.faketime_sem_")
        .forEach(name -> new File("/dev/shm", name + process.pid()).deleteOnExit());
  }
}
