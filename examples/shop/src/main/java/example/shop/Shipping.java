package example.shop;

import dev.offshoot.Program;
import dev.offshoot.Task;
import dev.offshoot.Transid;
import jakarta.persistence.EntityManager;
import jakarta.persistence.PersistenceContext;

/** Ships the order that its START names. The write happens exactly once, even across a crash. */
@Transid("SHIP")
public class Shipping implements Program {
  @PersistenceContext EntityManager entities;

  @Override
  public void run(Task task) {
    entities.find(Order.class, task.retrieve().text()).ship();
  }
}
