package dev.offshoot.samples;

import dev.offshoot.Program;
import dev.offshoot.Started;
import dev.offshoot.Task;
import dev.offshoot.Transid;
import java.time.LocalTime;

/** EODX: closes the day. To run it every night, give it a {@link dev.offshoot.Scheduled} rule. */
@Transid("EODX")
public class EndOfDay implements Program {
  @Override
  public void run(Task task) {
    Report.to(task, "Day closed at " + task.askTime().format().fullDateTime());
  }

  /** EODS: STARTs EODX for 23:00 today, and replies with its {@code REQID} and {@code DUE} time. */
  @Transid("EODS")
  public static class Booking implements Program {
    @Override
    public void run(Task task) {
      Started started = task.start("EODX").at(LocalTime.of(23, 0)).issue();
      task.output().put("REQID", started.reqid()).put("DUE", started.due().toString());
    }
  }
}
