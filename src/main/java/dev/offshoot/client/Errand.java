package dev.offshoot.client;

import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;

/** Work that takes a thread only while there is some to do, and never two. */
final class Errand {
  private final Executor threads;
  private final BooleanSupplier wanted;
  private final Runnable step;
  private final AtomicBoolean running = new AtomicBoolean();

  Errand(Executor threads, BooleanSupplier wanted, Runnable step) {
    this.threads = threads;
    this.wanted = wanted;
    this.step = step;
  }

  /** Call it after making the work wanted. */
  void prompt() {
    if (!running.get() && running.compareAndSet(false, true)) {
      threads.execute(this::run);
    }
  }

  private void run() {
    do {
      try {
        while (wanted.getAsBoolean()) {
          step.run();
        }
      } finally {
        running.set(false);
      }
    } while (wanted.getAsBoolean() && running.compareAndSet(false, true));
  }
}
