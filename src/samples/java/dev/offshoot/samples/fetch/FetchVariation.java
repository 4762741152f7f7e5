package dev.offshoot.samples.fetch;

import dev.offshoot.Channel;
import dev.offshoot.Child;
import dev.offshoot.Program;
import dev.offshoot.Reply;
import dev.offshoot.Task;
import dev.offshoot.Transid;
import java.time.Duration;

/** Fetches one child it must have, one it can wait a little for, and one it cannot wait for. */
@Transid("VARY")
public class FetchVariation implements Program {
  @Override
  public void run(Task task) {
    // Each child gets the channel as it was at its RUN.
    Channel work = task.channel("WORK");
    Child needed = task.run("ECHO", work.put("DELAY", 400));
    Child wanted = task.run("ECHO", work.put("DELAY", 2000));
    task.run("ECHO", work.put("DELAY", 2400));
    task.run("ECHO", work.put("DELAY", 100));

    task.output()
        .put("NEEDED", describe(needed.fetch()))
        .put("WANTED", describe(wanted.fetch(Duration.ofMillis(200))))
        .put("OPTIONAL", describe(task.pollAny()));
  }

  private static String describe(Reply reply) {
    return reply.isNormal()
        ? "took " + reply.channel().text("DELAY") + " ms"
        : reply.status() + " " + reply.resp2();
  }
}
