package dev.offshoot.samples;

import dev.offshoot.Program;
import dev.offshoot.Retrieved;
import dev.offshoot.Task;
import dev.offshoot.Transid;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/**
 * Gives a newcomer something to look at: three minutes of parents, children and STARTs, an entry
 * that fails and is held, and one that is due tomorrow.
 */
@Transid("TOUR")
public class Tour implements Program {
  private static final int LAPS = 180;

  @Override
  public void run(Task task) {
    Retrieved given = task.retrieve();
    int lap = given.isNormal() ? given.as(Integer.class) : 1;
    for (int delay : List.of(150, 420, 700)) {
      task.run("ECHO", task.channel("WORK").put("DELAY", delay));
    }
    task.fetchAll(Duration.ofSeconds(10));
    if (lap == 1) {
      task.start("FLKY").from(Instant.now().plusSeconds(2).toString()).issue();
      task.start("ECHO").after(Duration.ofDays(1)).from("See you tomorrow").issue();
    }
    if (lap < LAPS) {
      task.start("TOUR").after(Duration.ofMillis(300)).from(lap + 1).issue();
    }
    int tide = (int) (12 + 9 * Math.sin(lap / 9.0));
    for (int i = 0; i < tide; i++) {
      task.start("ECHO").after(Duration.ofMillis(100 + 40L * i)).issue();
    }
  }
}
