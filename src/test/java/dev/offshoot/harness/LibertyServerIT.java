package dev.offshoot.harness;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class LibertyServerIT {
  private final LibertyServer server = LibertyServer.shared();

  @Test
  void aChangedVariableHasBeenReadWhenSetReturns() {
    Http http = server.http("/offshoot").as(User.VIEWER);
    server.set("greeting", "it's <here>");
    assertThat(http.get("/greeting").body()).isEqualTo("it's <here>");

    server.set("greeting", null);
    assertThat(http.get("/greeting").body()).isEmpty();
  }
}
