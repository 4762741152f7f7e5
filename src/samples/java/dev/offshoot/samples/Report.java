package dev.offshoot.samples;

import dev.offshoot.Start;
import dev.offshoot.StoredEntry;
import dev.offshoot.Task;
import java.util.Optional;
import java.util.logging.Logger;

/** How the interval samples show what they did: at the task's terminal, or else in the log. */
final class Report {
  private static final Logger LOG = Logger.getLogger(Report.class.getName());

  private Report() {}

  static void to(Task task, String text) {
    if (terminal(task).isPresent()) {
      task.send(text);
    } else {
      LOG.info(task.transid() + ": " + text);
    }
  }

  static Start sameTerminal(Task task, Start start) {
    return terminal(task).map(start::termid).orElse(start);
  }

  private static Optional<String> terminal(Task task) {
    return task.entry().flatMap(StoredEntry::lane);
  }
}
