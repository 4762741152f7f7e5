package dev.offshoot.soak;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Threads that each repeat one job until the crew is dismissed, or a job fails. */
final class Crew {
  interface Job {
    void run() throws Exception;
  }

  private final CountDownLatch dismissed = new CountDownLatch(1);
  private final List<FutureTask<Boolean>> members = new ArrayList<>();

  void repeat(Job job) {
    Callable<Boolean> loop =
        () -> {
          try {
            while (dismissed.getCount() > 0) {
              job.run();
            }
            return true;
          } finally {
            dismissed.countDown();
          }
        };
    FutureTask<Boolean> member = new FutureTask<>(loop);
    members.add(member);
    Thread thread = new Thread(member);
    thread.setDaemon(true);
    thread.start();
  }

  /** Lets the time pass, and says whether the crew is still at work. */
  boolean pause(Duration time) throws InterruptedException {
    return !dismissed.await(time.toMillis(), TimeUnit.MILLISECONDS);
  }

  /** Waits for the jobs under way, and throws what any of them threw. */
  void dismiss() throws ExecutionException, InterruptedException, TimeoutException {
    dismissed.countDown();
    for (FutureTask<Boolean> member : members) {
      member.get(10, TimeUnit.MINUTES);
    }
  }
}
