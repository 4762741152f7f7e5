package dev.offshoot.bench.workloads;

import dev.offshoot.Channel;
import dev.offshoot.Child;
import dev.offshoot.Offshoot;
import dev.offshoot.Program;
import dev.offshoot.Reply;
import dev.offshoot.Task;
import dev.offshoot.Transid;
import jakarta.annotation.Resource;
import jakarta.enterprise.concurrent.ManagedExecutorService;
import jakarta.enterprise.context.Dependent;
import jakarta.inject.Inject;
import jakarta.transaction.UserTransaction;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;

/** Runs some children and waits for all of them, with Offshoot or with the platform alone. */
@Dependent
public class FanOut {
  static final String BARE = "bare ManagedExecutorService with JTA";
  static final String NOTHING = "BENCH-NOTHING";

  @Inject private Offshoot offshoot;
  @Resource private ManagedExecutorService executor;
  @Resource private UserTransaction transaction;

  Channel channel() {
    return offshoot.channel("BENCH");
  }

  void children(int width, String transid, Channel channel) {
    List<Child> children = new ArrayList<>(width);
    for (int i = 0; i < width; i++) {
      children.add(offshoot.run(transid, channel));
    }
    for (Child child : children) {
      Reply reply = child.fetch();
      if (!reply.isNormal()) {
        throw new IllegalStateException(transid + " did not end normally: " + reply.error());
      }
      child.free();
    }
  }

  void bareTasks(int width, Callable<?> work) throws InterruptedException, ExecutionException {
    List<Future<?>> futures = new ArrayList<>(width);
    for (int i = 0; i < width; i++) {
      futures.add(
          executor.submit(
              () -> {
                transaction.begin();
                Object result = work.call();
                transaction.commit();
                return result;
              }));
    }
    for (Future<?> future : futures) {
      future.get();
    }
  }

  /** The child that costs only what Offshoot adds. */
  @Transid(NOTHING)
  public static class Nothing implements Program {
    @Override
    public void run(Task task) {}
  }
}
