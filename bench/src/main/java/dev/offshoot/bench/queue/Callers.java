package dev.offshoot.bench.queue;

import java.util.Collections;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicInteger;

/** Shares numbered calls among threads. */
record Callers(ThreadFactory factory) {
  interface Call {
    void make(int number) throws Exception;
  }

  void share(int threads, int count, Call call) throws Exception {
    AtomicInteger next = new AtomicInteger();
    Callable<Integer> caller =
        () -> {
          for (int n = next.getAndIncrement(); n < count; n = next.getAndIncrement()) {
            call.make(n);
          }
          return count;
        };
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
