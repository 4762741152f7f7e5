package example.shop;

import dev.offshoot.Program;
import dev.offshoot.Task;
import dev.offshoot.Transid;
import java.time.Duration;

/** Estimates the {@code DAYS} that a delivery of {@code QUANTITY} teapots takes. */
@Transid("CARRIER")
public class Carrier implements Program {
  @Override
  public void run(Task task) {
    task.delay(Duration.ofMillis(200)); // Stands for a call to the carrier's service.
    int quantity = task.input().get("QUANTITY", Integer.class);
    task.output().put("DAYS", quantity > 10 ? 3 : 2);
  }
}
