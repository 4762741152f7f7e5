package dev.offshoot.standalone;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DataDirectoryTest {
  @TempDir Path root;

  @Test
  void laterStartsKeepThePasswordAndTheUsers() throws IOException {
    DataDirectory data = prepared(root);
    String password = Files.readString(data.adminPasswordFile());
    Files.writeString(data.usersFile(), "<server/>");
    data.prepare();

    assertThat(data.adminPasswordFile()).hasContent(password);
    assertThat(data.usersFile()).hasContent("<server/>");
  }

  @Test
  void everyDirectoryGetsAPasswordOfItsOwn() throws IOException {
    assertThat(Files.readString(prepared(root.resolve("a")).adminPasswordFile()))
        .isNotEqualTo(Files.readString(prepared(root.resolve("b")).adminPasswordFile()));
  }

  @Test
  void aTypedPasswordStaysText() throws IOException {
    DataDirectory data = prepared(root);
    Files.writeString(data.adminPasswordFile(), "a\"<&b\r\n");
    data.prepare();

    assertThat(data.secretsFile()).content().contains("defaultValue=\"a&quot;&lt;&amp;b\"");
  }

  @Test
  void anEmptiedPasswordFileGetsANewPassword() throws IOException {
    DataDirectory data = prepared(root);
    Files.writeString(data.adminPasswordFile(), "\n");
    data.prepare();

    assertThat(data.adminPasswordFile()).content().matches("[0-9a-f]{32}\n");
  }

  @Test
  void aRelativeDirectoryIsRefusedSinceItWouldLieUnderTarget() {
    assertThatThrownBy(() -> new DataDirectory(Path.of("mine")))
        .hasMessageContainingAll("OFFSHOOT_DATA", "absolute", "$PWD/mine");
  }

  private static DataDirectory prepared(Path root) throws IOException {
    DataDirectory data = new DataDirectory(root);
    data.prepare();
    return data;
  }
}
