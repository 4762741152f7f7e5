package dev.offshoot.samples;

import dev.offshoot.Channel;
import dev.offshoot.Condition;
import dev.offshoot.Program;
import dev.offshoot.Started;
import dev.offshoot.Task;
import dev.offshoot.Transid;
import java.time.Duration;

/**
 * WORK: works for {@code WORK} milliseconds, and has TOUT tell the terminal {@code TERMID} if that
 * takes over {@code LIMIT} milliseconds. Replies with {@code IN_TIME}.
 */
@Transid("WORK")
public class TimeoutMonitor implements Program {
  @Override
  public void run(Task task) {
    Channel input = task.input();
    // Unprotected, or the monitor would not exist until the work that it watches had committed.
    Started monitor =
        task.start("TOUT")
            .after(Duration.ofMillis(input.get("LIMIT", Long.class)))
            .termid(input.get("TERMID", String.class))
            .unprotected()
            .issue();
    task.delay(Duration.ofMillis(input.get("WORK", Long.class)));
    task.output().put("IN_TIME", task.cancel(monitor.reqid()) == Condition.NORMAL);
  }

  /** TOUT: runs only if it was not cancelled. */
  @Transid("TOUT")
  public static class Timeout implements Program {
    @Override
    public void run(Task task) {
      Report.to(task, "No response in time");
    }
  }
}
