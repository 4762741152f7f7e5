package dev.offshoot.samples.card;

import dev.offshoot.Program;
import dev.offshoot.Task;
import dev.offshoot.Transid;
import java.util.List;

/** Does what ACCA does, one back end after another: about 1.7 s. */
@Transid("SCCA")
public class SequentialCardApplication implements Program {
  @Override
  public void run(Task task) {
    for (String backEnd : List.of("ICCK", "GETN", "GETA", "STUS", "UPDB")) {
      task.link(backEnd, task.input());
    }
    task.output().put("RESULT", "SUCCESS");
  }
}
