package dev.offshoot.harness;

import org.opentest4j.TestAbortedException;

/** What a test does when a program that it needs is not on the machine. */
public final class Installed {
  private Installed() {}

  /** Unless the package is present, skips the test loudly, or fails it under {@code CI=true}. */
  public static void require(boolean present, String debianPackage) {
    if (present) {
      return;
    }
    String message = "This test needs the package " + debianPackage + ", which is not installed.";
    if ("true".equals(System.getenv("CI"))) {
      throw new IllegalStateException(message);
    }
    System.err.println("*** SKIPPED *** " + message);
    throw new TestAbortedException(message);
  }
}
