package dev.offshoot.standalone;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.SecureRandom;
import java.util.HexFormat;

/** The files in the data directory that {@code liberty/security.xml} includes. */
final class DataDirectory {
  private static final String SECRETS =
      """
      <!-- Written at each start from the password files. Do not edit. -->
      <server>
        <variable name="OFFSHOOT_ADMIN_PASSWORD" defaultValue="%1$s"/>
        <basicRegistry id="users"><group id="%2$s" name="%2$s"/></basicRegistry>
        <keyStore id="defaultKeyStore" location="${offshoot.data}/security/tls.p12" password="%3$s"/>
      </server>
      """;

  private static final String USERS =
      """
      <!-- Your users and settings. The server reads this file again within seconds of a change. -->
      <server>
        <basicRegistry id="users">
          <!--
          <user name="payroll" password="{hash}..."/>
          <group id="submitter" name="submitter">
            <member id="payroll" name="payroll"/>
          </group>
          -->
        </basicRegistry>
      </server>
      """;

  private final Path root;

  DataDirectory(Path root) {
    if (!root.isAbsolute()) {
      throw new IllegalArgumentException(
          "OFFSHOOT_DATA is '%s', but must be an absolute path, such as \"$PWD/%s\"."
              .formatted(root, root));
    }
    this.root = root;
  }

  Path adminPasswordFile() {
    return root.resolve("admin-password");
  }

  Path usersFile() {
    return root.resolve("users.xml");
  }

  Path secretsFile() {
    return root.resolve("security/secrets.xml");
  }

  /** Makes whatever is missing, and closes the secrets and the database to other users. */
  void prepare() throws IOException {
    for (String name : new String[] {"security", "database", "tranlog"}) {
      Path directory = Files.createDirectories(root.resolve(name));
      PosixFileAttributeView posix =
          Files.getFileAttributeView(directory, PosixFileAttributeView.class);
      if (posix != null) {
        posix.setPermissions(PosixFilePermissions.fromString("rwx------"));
      }
    }
    String secrets =
        SECRETS.formatted(
            password(adminPasswordFile()),
            SignInReady.MARK,
            password(root.resolve("security/tls-password")));
    if (Files.notExists(secretsFile()) || !Files.readString(secretsFile()).equals(secrets)) {
      writeOwnerOnly(secretsFile(), secrets);
    }
    if (Files.notExists(usersFile())) {
      writeOwnerOnly(usersFile(), USERS);
    }
  }

  /** The password in a file, as XML attribute text. A missing or blank file gets a new one. */
  private static String password(Path file) throws IOException {
    if (Files.notExists(file) || Files.readString(file).isBlank()) {
      byte[] random = new byte[16];
      new SecureRandom().nextBytes(random);
      writeOwnerOnly(file, HexFormat.of().formatHex(random) + "\n");
    }
    return Files.readString(file)
        .strip()
        .replace("&", "&amp;")
        .replace("<", "&lt;")
        .replace("\"", "&quot;");
  }

  /**
   * A temporary file is owner-only from its creation, and the move shows it whole or not at all.
   */
  private static void writeOwnerOnly(Path file, String text) throws IOException {
    Path draft = Files.createTempFile(file.getParent(), "draft", null);
    Files.move(Files.writeString(draft, text), file, StandardCopyOption.ATOMIC_MOVE);
  }
}
