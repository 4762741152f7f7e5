package dev.offshoot.samples.fetch;

import dev.offshoot.Child;
import dev.offshoot.Program;
import dev.offshoot.Reply;
import dev.offshoot.Task;
import dev.offshoot.Transid;
import java.time.Duration;
import java.util.List;

/** Two credit agencies, and two ways to ask them about {@code CUSTOMER}. */
public final class CreditChecks {
  private CreditChecks() {}

  /** FETCH CHILD: needs both answers, and replies with the lower {@code SCORE}. */
  @Transid("CBTH")
  static class Both implements Program {
    @Override
    public void run(Task task) {
      Child first = task.run("CRD1", task.input());
      Child second = task.run("CRD2", task.input());

      int one = first.fetch().channel().get("SCORE", Integer.class);
      int other = second.fetch().channel().get("SCORE", Integer.class);
      task.output().put("SCORE", Math.min(one, other));
    }
  }

  /** FETCH ANY and FREE: takes the first answer, and lets the slower agency go. */
  @Transid("CANY")
  static class Quickest implements Program {
    @Override
    public void run(Task task) {
      List<Child> agencies =
          List.of(task.run("CRD1", task.input()), task.run("CRD2", task.input()));

      Reply first = task.fetchAny();
      task.output()
          .put("AGENCY", first.child().transid())
          .put("SCORE", first.channel().get("SCORE"));
      agencies.forEach(Child::free);
    }
  }

  @Transid("CRD1")
  static class SlowAgency implements Program {
    @Override
    public void run(Task task) {
      task.delay(Duration.ofMillis(600));
      task.output().put("SCORE", 690);
    }
  }

  @Transid("CRD2")
  static class QuickAgency implements Program {
    @Override
    public void run(Task task) {
      task.delay(Duration.ofMillis(100));
      task.output().put("SCORE", 720);
    }
  }
}
