package example.shop;

import dev.offshoot.Program;
import dev.offshoot.Task;
import dev.offshoot.Transid;

/** Prices {@code QUANTITY} teapots in {@code EUROS}. They are cheaper by the dozen. */
@Transid("PRICE")
public class Pricing implements Program {
  @Override
  public void run(Task task) {
    int quantity = task.input().get("QUANTITY", Integer.class);
    task.output().put("EUROS", quantity * (quantity >= 12 ? 18 : 20));
  }
}
