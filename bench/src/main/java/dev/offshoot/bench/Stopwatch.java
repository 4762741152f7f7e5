package dev.offshoot.bench;

/** Times work, inside or outside the server. */
public final class Stopwatch {
  /** Work to time. */
  public interface Step {
    void run() throws Exception;
  }

  private Stopwatch() {}

  /** The milliseconds that one run takes. */
  public static double millis(Step step) throws Exception {
    long start = System.nanoTime();
    step.run();
    return (System.nanoTime() - start) / 1e6;
  }

  /** Repeats a step for some time, and returns the steps per second. */
  public static double rate(int millis, Step step) throws Exception {
    long start = System.nanoTime();
    long steps = 0;
    long elapsed;
    do {
      step.run();
      steps++;
      elapsed = System.nanoTime() - start;
    } while (elapsed < millis * 1_000_000L);
    return steps * 1e9 / elapsed;
  }
}
