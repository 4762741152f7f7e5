package dev.offshoot.internal.transfer;

import dev.offshoot.harness.OpenSsh;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** Accounts on a test's OpenSSH server. */
final class Partner {
  private Partner() {}

  static SftpAccount account(OpenSsh server, Path directory, String... hostKeys) {
    return new SftpAccount(
        "127.0.0.1",
        server.port(),
        directory.toString(),
        List.of(hostKeys),
        "offshoot.node.BANK.host-key",
        server.user(),
        Optional.of(server.key()),
        Optional.empty(),
        Duration.ofMinutes(1));
  }
}
