package dev.offshoot.samples;

import dev.offshoot.AbendException;
import dev.offshoot.Program;
import dev.offshoot.Task;
import dev.offshoot.Transid;
import java.time.Instant;

/** Abends until the instant in its start data, so that releasing its held entry later succeeds. */
@Transid("FLKY")
public class Flaky implements Program {
  @Override
  public void run(Task task) {
    if (Instant.now().isBefore(Instant.parse(task.retrieve().text()))) {
      throw new AbendException(
          "BUSY", "The pretend bank was busy. Release this entry to try again.");
    }
  }
}
