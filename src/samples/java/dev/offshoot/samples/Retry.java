package dev.offshoot.samples;

import dev.offshoot.Program;
import dev.offshoot.Task;
import dev.offshoot.Transid;
import java.time.Duration;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * RTRY: tries something that may not be ready, and STARTs itself again up to three times. Its data
 * is {@code {"failures": 2, "waitMillis": 30000}}: how many tries will fail, and the wait after
 * each. A task with a terminal reports there.
 *
 * <p>The setting {@code offshoot.transaction.NAME.retries} does the same for a task that abends.
 */
@Transid("RTRY")
public class Retry implements Program {
  private static final int MOST_RETRIES = 3;

  /** What each try passes to the next. */
  public record Try(int failures, long waitMillis, @Nullable Integer retries) {}

  @Override
  public void run(Task task) {
    Try current = task.retrieve().as(Try.class);
    int retries = Objects.requireNonNullElse(current.retries(), 0);
    if (retries >= current.failures()) {
      Report.to(task, "Succeeded after " + retries + " retries");
    } else if (retries < MOST_RETRIES) {
      Report.sameTerminal(task, task.start(task.transid()))
          .after(Duration.ofMillis(current.waitMillis()))
          .from(new Try(current.failures(), current.waitMillis(), retries + 1))
          .issue();
    } else {
      Report.to(task, "Gave up after " + retries + " retries");
    }
  }
}
