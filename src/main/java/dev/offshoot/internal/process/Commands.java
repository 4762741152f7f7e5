package dev.offshoot.internal.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.offshoot.internal.container.Shared;
import dev.offshoot.internal.setting.Settings;
import dev.offshoot.internal.text.Quote;
import dev.offshoot.internal.transfer.FileArea;
import jakarta.inject.Inject;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;

/** Runs the commands that the server's configuration names, with no shell. */
@Shared
class Commands {
  /** The rest of the server's environment may hold its passwords. */
  private static final Set<String> PASSED_ON =
      Set.of("PATH", "HOME", "LANG", "LC_ALL", "TZ", "TMPDIR", "SystemRoot");

  private static final int OUTPUT_KEPT = 500;

  private final Settings settings;
  private final FileArea area;

  @Inject
  Commands(Settings settings, FileArea area) {
    this.settings = settings;
    this.area = area;
  }

  boolean exists(String name) {
    return !settings.find(ProcessSettings.COMMAND, name).orElse(List.of()).isEmpty();
  }

  /** Waits for the command, and ends it when {@code checkStop} throws. */
  StepEnd run(String name, List<String> arguments, Runnable checkStop) throws InterruptedException {
    if (!exists(name)) {
      return StepEnd.error(
          "Command " + Quote.of(name) + " is not configured. Set offshoot.command.NAME.");
    }
    List<String> words = new ArrayList<>(settings.get(ProcessSettings.COMMAND, name));
    words.addAll(arguments);
    try {
      ProcessBuilder builder =
          new ProcessBuilder(words)
              .directory(area.roots().resolve("").toFile())
              .redirectErrorStream(true);
      builder.environment().keySet().retainAll(PASSED_ON);
      Process command = builder.start();
      try {
        return await(command, checkStop);
      } finally {
        List<ProcessHandle> descendants = command.descendants().toList();
        command.destroyForcibly();
        descendants.forEach(ProcessHandle::destroyForcibly);
      }
    } catch (IOException failed) {
      return StepEnd.error("Command " + name + " could not run: " + failed.getMessage());
    }
  }

  private static StepEnd await(Process command, Runnable checkStop)
      throws IOException, InterruptedException {
    command.getOutputStream().close();
    InputStream output = command.getInputStream();
    StringBuilder last = new StringBuilder();
    for (boolean ended = false; !ended; ) {
      checkStop.run();
      ended = command.waitFor(output.available() > 0 ? 0 : 20, TimeUnit.MILLISECONDS);
      last.append(new String(output.readNBytes(output.available()), UTF_8));
      last.delete(0, Math.max(0, last.length() - OUTPUT_KEPT));
    }
    return new StepEnd(command.exitValue(), last.toString().strip());
  }
}
