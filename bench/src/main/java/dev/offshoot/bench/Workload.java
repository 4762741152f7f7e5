package dev.offshoot.bench;

/** Some figures to take. It runs outside the server; its nested {@link Trial} beans run inside. */
public interface Workload {
  void run(Bench bench) throws Exception;
}
