package dev.offshoot.internal.transfer;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/**
 * How to open an SFTP session.
 *
 * @param directory where relative paths start; empty for the user's home
 * @param hostKeys the trusted keys, each a SHA256 fingerprint or an OpenSSH public key
 * @param hostKeySetting the setting that holds them, which a refusal names
 * @param password the user's password or, with a key, the key's passphrase
 * @param patience how long the server may stay silent
 */
public record SftpAccount(
    String host,
    int port,
    String directory,
    List<String> hostKeys,
    String hostKeySetting,
    String user,
    Optional<Path> key,
    Optional<String> password,
    Duration patience) {

  /** Leaves the password out. */
  @Override
  public String toString() {
    return user + "@" + host + ":" + port;
  }
}
