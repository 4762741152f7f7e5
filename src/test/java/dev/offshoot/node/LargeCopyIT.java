package dev.offshoot.node;

import static dev.offshoot.node.Desk.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.offshoot.harness.LibertyServer;
import dev.offshoot.harness.OpenSsh;
import dev.offshoot.harness.ServerPlan;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Random;
import java.util.zip.CRC32C;
import java.util.zip.CheckedInputStream;
import java.util.zip.CheckedOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LargeCopyIT {
  private static final long SIZE = (2L << 30) + (1 << 20);

  @TempDir Path home;

  @Test
  void twoGigabytesSurviveTheDeathOfEitherSideInASmallHeap() throws IOException {
    try (OpenSsh partner = new OpenSsh(home.resolve("partner")).start();
        LibertyServer server = plan(partner).create()) {
      server.launch();
      long checksum = write(Files.createDirectories(home.resolve("files")).resolve("large"));
      server.start();
      Desk desk = new Desk(server);
      Path target = partner.files().resolve("large");
      String id = desk.submit("LARGE PROCESS SNODE=BANK\n COPY FROM (FILE=large) TO (FILE=large)");

      long first = awaitBytes(desk, id, SIZE / 8);
      partner.kill();
      desk.awaitState(id, "TI RE");
      assertThat(target).doesNotExist();
      partner.start();

      long second = awaitBytes(desk, id, SIZE / 2);
      assertThat(desk.copied(id, "resumedAt")).isBetween(first, second);
      server.kill();
      assertThat(target).doesNotExist();
      server.start();

      desk.awaitState(id, "DONE NORMAL");
      assertThat(desk.copied(id, "resumedAt")).isBetween(second, SIZE);
      assertThat(target).hasSize(SIZE);
      assertThat(checksum(target)).isEqualTo(checksum);
      assertThat(partner.files().toFile().list()).containsExactly("large");
    }
  }

  /** With the optimising compiler, without which AES does not run in hardware. */
  private ServerPlan plan(OpenSsh partner) {
    ServerPlan plan =
        LibertyServer.plan()
            .jvmOption("-XX:TieredStopAtLevel=4")
            .heap("256m")
            .setting("offshoot.file.roots", home.resolve("files"))
            .setting("offshoot.node.BANK.retry-wait", "1h")
            .setting("offshoot.node.BANK.heartbeat", "200ms");
    partner.settings("BANK").forEach(plan::setting);
    return plan;
  }

  private static long awaitBytes(Desk desk, String id, long bytes) {
    return eventually()
        .pollInterval(Duration.ofMillis(200))
        .until(() -> desk.copied(id, "bytes"), copied -> copied >= bytes);
  }

  /** Each megabyte is numbered, so that one at a wrong offset changes the checksum. */
  private static long write(Path file) throws IOException {
    byte[] block = new byte[1 << 20];
    new Random(4).nextBytes(block);
    try (CheckedOutputStream out =
        new CheckedOutputStream(Files.newOutputStream(file), new CRC32C())) {
      for (long offset = 0; offset < SIZE; offset += block.length) {
        ByteBuffer.wrap(block).putLong(offset);
        out.write(block);
      }
      return out.getChecksum().getValue();
    }
  }

  private static long checksum(Path file) throws IOException {
    try (CheckedInputStream in = new CheckedInputStream(Files.newInputStream(file), new CRC32C())) {
      in.transferTo(OutputStream.nullOutputStream());
      return in.getChecksum().getValue();
    }
  }
}
