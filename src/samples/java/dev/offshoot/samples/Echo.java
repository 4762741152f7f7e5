package dev.offshoot.samples;

import dev.offshoot.Data;
import dev.offshoot.Program;
import dev.offshoot.Task;
import dev.offshoot.Transid;
import java.util.Optional;

/** Returns its containers, after waiting {@code DELAY} milliseconds if that container is given. */
@Transid("ECHO")
public class Echo implements Program {
  @Override
  public void run(Task task) throws InterruptedException {
    Optional<Data> delay = task.currentChannel().flatMap(channel -> channel.find("DELAY"));
    if (delay.isPresent()) {
      Thread.sleep(delay.get().as(Long.class));
    }
  }
}
