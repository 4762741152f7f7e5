package dev.offshoot.adoption;

import dev.offshoot.harness.Checkout;
import dev.offshoot.harness.Processes;
import java.nio.file.Path;
import java.util.stream.Stream;

/** One clone outside the checkout, installed and packaged once for all of these tests. */
final class FreshClone {
  private static final Path HOME = temporaryHome();

  static final Path ROOT = HOME.resolve("offshoot");

  static {
    Processes.run("git", "clone", "--quiet", Checkout.ROOT.toString(), ROOT.toString());
    Processes.run(
        maven(
            ROOT,
            "-Prunnable",
            "-Dquick",
            "-Dmaven.test.skip",
            "-Dspotless.check.skip",
            "install"));
  }

  private FreshClone() {}

  /** A new directory beside the clone, which other users can reach. */
  static Path emptyDirectory(String name) {
    Path directory = HOME.resolve(name);
    Processes.run("mkdir", directory.toString());
    return directory;
  }

  /** A copy of an example, away from all else in the clone. */
  static Path copyOfExample(String name) {
    Path copy = HOME.resolve(name);
    Processes.run("cp", "-R", ROOT.resolve("examples").resolve(name).toString(), copy.toString());
    return copy;
  }

  static ProcessBuilder maven(Path directory, String... arguments) {
    Stream<String> maven = Stream.of("mvn", "--batch-mode", "--no-transfer-progress");
    return command(directory, Stream.concat(maven, Stream.of(arguments)).toArray(String[]::new));
  }

  /** A command that sees none of the developer's own variables, and whose JVMs start quickly. */
  static ProcessBuilder command(Path directory, String... line) {
    ProcessBuilder command = new ProcessBuilder(line).directory(directory.toFile());
    command.environment().keySet().removeIf(name -> name.matches("(OFFSHOOT|SHOP|WLP)_.*"));
    command.environment().put("JVM_ARGS", "-XX:TieredStopAtLevel=1");
    command.environment().merge("MAVEN_OPTS", " -XX:TieredStopAtLevel=1", String::concat);
    return command;
  }

  private static Path temporaryHome() {
    String home = Processes.run("mktemp", "-d", "-t", "offshoot-adoption.XXXXXX").strip();
    Processes.run("chmod", "a+x", home);
    Runtime.getRuntime().addShutdownHook(new Thread(() -> Processes.run("rm", "-rf", home)));
    return Path.of(home);
  }
}
