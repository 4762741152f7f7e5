package dev.offshoot.adoption;

import static dev.offshoot.adoption.Terminal.patiently;
import static org.assertj.core.api.Assertions.assertThat;

import dev.offshoot.harness.Http;
import dev.offshoot.harness.Ports;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** {@code examples/shop}, built by its own pom from the installed module jar. */
class ShopExampleIT {
  private static final int PORT = Ports.free();
  private static final String PASSWORD = UUID.randomUUID().toString();
  private static Terminal terminal;

  private final Http anyone = new Http("http://localhost:" + PORT + "/shop");
  private final Http clerk = anyone.as("clerk", PASSWORD);
  private final Http manager = anyone.as("manager", PASSWORD);

  @BeforeAll
  static void start() {
    ProcessBuilder run = FreshClone.maven(FreshClone.copyOfExample("shop"), "test", "liberty:run");
    run.environment().put("SHOP_PORT", Integer.toString(PORT));
    run.environment().put("SHOP_PASSWORD", PASSWORD);
    run.environment().put("OFFSHOOT_TIMEOUT_CARRIER", "4m");
    terminal = new Terminal(run, PORT);
  }

  @AfterAll
  static void stop() {
    terminal.close();
  }

  @Test
  void itPassesItsUnitTestAndStartsWithoutAWarning() {
    assertThat(terminal.output()).contains("Tests run: 1, Failures: 0, Errors: 0, Skipped: 0");
    terminal.assertNoWarnings();
  }

  @Test
  void theAnonymousPageRunsTwoChildren() {
    assertThat(anyone.get("/").expect(200).body()).contains("216 euros", "Delivered in 3 days");
  }

  @Test
  void anOrdersStartShipsIt() {
    String id = placeOrder();
    assertThat(clerk.get("/offshoot/api/starts?reqid=" + id).at("/entries/0/transid"))
        .isEqualTo("SHIP");

    manager.post("/offshoot/api/entries/run-now?reqid=" + id).expect(200);

    patiently("the shipment").until(() -> statusOf(id).equals("SHIPPED"));
    clerk.delete("/api/orders/" + id).expect(409);
  }

  @Test
  void cancellingAnOrderCancelsItsStart() {
    String id = placeOrder();

    clerk.delete("/api/orders/" + id).expect(200);

    assertThat(statusOf(id)).isEqualTo("CANCELLED");
    assertThat(clerk.get("/offshoot/api/starts?reqid=" + id).at("/entries")).isEqualTo("[]");
  }

  @Test
  void badOrdersAreRefusedWithAReason() {
    assertThat(clerk.post("/api/orders", Map.of("quantity", 0)).expect(400).at("/error"))
        .contains("1 or more");
    clerk.get("/api/orders/none").expect(404);
  }

  @Test
  void theShopsGroupsDecideWhoSeesAndWhoActs() {
    anyone.post("/api/orders", Map.of("quantity", 1)).expect(401);
    anyone.get("/offshoot/").expect(401);

    assertThat(clerk.get("/offshoot/console/transactions").expect(200).body())
        .contains("PRICE", "CARRIER", "SHIP");
    clerk.post("/offshoot/api/entries/run-now?transid=SHIP").expect(403);
  }

  private String placeOrder() {
    return clerk.post("/api/orders", Map.of("quantity", 3)).expect(200).at("/id");
  }

  private String statusOf(String id) {
    return clerk.get("/api/orders/" + id).expect(200).at("/status");
  }
}
