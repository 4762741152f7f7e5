package dev.offshoot.bench.queue;

import jakarta.enterprise.concurrent.ManagedThreadFactory;
import java.util.Collections;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import javax.naming.InitialContext;

/** Shares numbered calls among threads. */
final class Callers {
  interface Call {
    void make(int number) throws Exception;
  }

  private Callers() {}

  static void share(int threads, int count, Call call) throws Exception {
    AtomicInteger next = new AtomicInteger();
    Callable<Integer> caller =
        () -> {
          for (int n = next.getAndIncrement(); n < count; n = next.getAndIncrement()) {
            call.make(n);
          }
          return count;
        };
    ManagedThreadFactory factory = InitialContext.doLookup("java:comp/DefaultManagedThreadFactory");
    ExecutorService callers = Executors.newFixedThreadPool(threads, factory);
    try {
      for (Future<Integer> done : callers.invokeAll(Collections.nCopies(threads, caller))) {
        done.get();
      }
    } finally {
      callers.shutdown();
    }
  }
}
