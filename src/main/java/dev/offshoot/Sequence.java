package dev.offshoot;

/**
 * Work that runs for months. You write one iteration; Offshoot runs the loop, on one server of the
 * cluster at a time. Mark the bean {@link LongRunning}.
 *
 * <pre>{@code
 * public void iterate(Iteration iteration) {
 *   iteration.awaitFile(Watch.directory("inbox")).ifPresent(file -> iteration.delegate("LEDG", file));
 * }
 * }</pre>
 */
@FunctionalInterface
public interface Sequence {

  /**
   * Runs one iteration, in a unit of work that commits when it returns. An exception rolls that
   * back and ends the run; the next run begins after a backoff, with a new instance of the bean.
   */
  void iterate(Iteration iteration) throws Exception;
}
