package example.shop;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.offshoot.Channel;
import dev.offshoot.testing.TestRegion;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Runs a program on the real task engine, with no server. */
class PricingTest {
  @Test
  void teapotsAreCheaperByTheDozen() {
    assertEquals(220, priceOf(11));
    assertEquals(216, priceOf(12));
  }

  private static int priceOf(int quantity) {
    try (TestRegion region = TestRegion.with(Pricing.class).open()) {
      Channel reply = region.run("PRICE", Map.of("QUANTITY", quantity)).channel();
      return reply.get("EUROS", Integer.class);
    }
  }
}
