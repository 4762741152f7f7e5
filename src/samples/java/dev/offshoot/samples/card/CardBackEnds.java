package dev.offshoot.samples.card;

import dev.offshoot.Program;
import dev.offshoot.Task;
import dev.offshoot.Transid;
import java.time.Duration;
import java.util.List;

/** The back ends of the card application. Account 0001 is a good customer, and all others plain. */
public final class CardBackEnds {
  private CardBackEnds() {}

  private static boolean isGood(Task task) {
    return task.input().text("ACCOUNT").equals("0001");
  }

  @Transid("ICCK")
  static class CreditCheck implements Program {
    @Override
    public void run(Task task) {
      task.delay(Duration.ofMillis(500));
      task.output().put("SCORE", isGood(task) ? 998 : 537);
    }
  }

  @Transid("GETA")
  static class Address implements Program {
    @Override
    public void run(Task task) {
      task.delay(Duration.ofMillis(500));
      task.output().put("POSTCODE", isGood(task) ? "SO21 2JN" : "S14 4WG");
    }
  }

  @Transid("GETN")
  static class Name implements Program {
    @Override
    public void run(Task task) {
      task.output().put("NAME", "Holder of account " + task.input().text("ACCOUNT"));
    }
  }

  /** As a child it runs two children of its own, which outlive it. When linked to, it links on. */
  @Transid("STUS")
  static class Status implements Program {
    @Override
    public void run(Task task) {
      for (String refresh : List.of("GETP", "SPND")) {
        if (task.linkLevel() == 1) {
          task.run(refresh);
        } else {
          task.link(refresh);
        }
      }
      task.output().put("STATUS", isGood(task) ? "VERY VIP" : "REGULAR");
    }
  }

  @Transid("GETP")
  static class Policies implements Program {
    @Override
    public void run(Task task) {
      task.delay(Duration.ofMillis(200));
    }
  }

  @Transid("SPND")
  static class Spending extends Policies {}

  @Transid("UPDB")
  static class CacheUpdate implements Program {
    @Override
    public void run(Task task) {
      task.delay(Duration.ofMillis(300));
    }
  }
}
