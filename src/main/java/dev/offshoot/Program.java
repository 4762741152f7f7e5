package dev.offshoot;

/**
 * The code of a transaction: a CDI bean marked with {@link Transid}. Each task gets a new instance,
 * unless the bean declares a scope.
 */
@FunctionalInterface
public interface Program {
  /** Runs one task. Returning commits its unit of work; throwing abends it and rolls back. */
  void run(Task task) throws Exception;
}
