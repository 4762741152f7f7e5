package dev.offshoot.samples;

import dev.offshoot.Program;
import dev.offshoot.Task;
import dev.offshoot.Transid;
import java.time.Duration;
import java.time.Instant;

/**
 * POLL: looks for something, and STARTs itself again until it is there, holding nothing in between.
 * Its data is {@code {"readyAt": "2027-03-01T12:00:00Z", "everyMillis": 300000}}.
 */
@Transid("POLL")
public class Poll implements Program {
  /** The time stands in for a file or a partner that is not ready yet. */
  public record Watch(Instant readyAt, long everyMillis) {}

  @Override
  public void run(Task task) {
    Watch watch = task.retrieve().as(Watch.class);
    if (task.askTime().instant().isBefore(watch.readyAt())) {
      Report.sameTerminal(task, task.start(task.transid()))
          .after(Duration.ofMillis(Math.max(100, watch.everyMillis())))
          .from(watch)
          .issue();
    } else {
      Report.to(task, "Ready");
    }
  }
}
