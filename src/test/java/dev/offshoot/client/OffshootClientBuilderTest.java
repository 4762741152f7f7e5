package dev.offshoot.client;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.offshoot.harness.Ports;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OffshootClientBuilderTest {
  @Test
  void plainHttpToAnotherMachineIsRefusedUnlessAllowed() {
    OffshootClientBuilder builder =
        OffshootClient.at("http://offshoot.invalid/offshoot/api").password("a", "b");

    assertThatThrownBy(builder::build).hasMessageContaining("allowPlainHttp");
    builder.allowPlainHttp().build().close();
  }

  @Test
  void aClientNeedsASignIn() {
    assertThatThrownBy(OffshootClient.at("https://localhost/api")::build)
        .hasMessageContaining("password");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "localhost:9080",
        "//localhost/api",
        "ftp://localhost/api",
        "https://admin:secret@localhost/api"
      })
  void aBadAddressIsRefusedWithoutBeingShown(String address) {
    assertThatThrownBy(() -> OffshootClient.at(address))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageNotContaining("secret");
  }

  @Test
  void aServerThatIsDownIsUnreachableAndNothingIsInDoubt() {
    try (OffshootClient client =
        OffshootClient.at("http://127.0.0.1:" + Ports.free() + "/api")
            .password("a", "b")
            .retryFor(Duration.ofMillis(100))
            .build()) {
      assertThatThrownBy(() -> client.run("ECHO", Map.of()))
          .isInstanceOf(UnreachableException.class);
      assertThatThrownBy(() -> client.start("ECHO").issue())
          .isInstanceOf(UnreachableException.class);
    }
  }
}
