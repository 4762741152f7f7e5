package dev.offshoot.samples;

import dev.offshoot.Iteration;
import dev.offshoot.LongRunning;
import dev.offshoot.Sequence;
import dev.offshoot.Watch;

/**
 * LANSA's EXAMPLE_WATCH01: puts each text file that arrives in {@code watch01} into the ledger. The
 * wait for a whole file, the test for a shutdown and the restart after 999 iterations need no code.
 */
@LongRunning(value = "WATCH01", autostart = false)
public class InboxWatch implements Sequence {

  private static final Watch INBOX = Watch.directory("watch01").include("*.txt", "*.csv");

  @Override
  public void iterate(Iteration iteration) {
    iteration
        .awaitFile(INBOX)
        .ifPresent(
            file -> {
              iteration.delegate("LEDG", file);
              long count = iteration.state(Long.class).orElse(0L) + 1;
              iteration.save(count);
              iteration.log().info("File " + count + " is " + file.name());
            });
  }
}
