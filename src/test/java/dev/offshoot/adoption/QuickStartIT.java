package dev.offshoot.adoption;

import static dev.offshoot.adoption.Terminal.patiently;
import static org.assertj.core.api.Assertions.assertThat;

import dev.offshoot.harness.Disk;
import dev.offshoot.harness.Http;
import dev.offshoot.harness.Ports;
import dev.offshoot.harness.Processes;
import dev.offshoot.manual.Block;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** The README's first screen, and the client example against that server. */
class QuickStartIT {
  private static final int PORT = Ports.free();
  private static final String ADDRESS = "http://localhost:" + PORT + "/offshoot";
  private static Terminal terminal;

  private final String password = Disk.read(FreshClone.ROOT.resolve("data/admin-password")).strip();
  private final Http admin = new Http(ADDRESS).as("admin", password);

  @BeforeAll
  static void start() {
    ProcessBuilder run = FreshClone.maven(FreshClone.ROOT, "-Dquick", "liberty:run");
    run.environment().put("OFFSHOOT_HTTP_PORT", Integer.toString(PORT));
    run.environment().put("OFFSHOOT_HTTPS_PORT", Integer.toString(Ports.free()));
    terminal = new Terminal(run, PORT);
  }

  @AfterAll
  static void stop() {
    terminal.close();
  }

  @Test
  void theServerSaysWhereItIsAndWarnsOfNothing() {
    assertThat(terminal.output()).contains(ADDRESS, "data/admin-password");
    terminal.assertNoWarnings();
  }

  @Test
  void theReadmesCommandsRunAParentAndAStart() {
    String commands =
        Block.in(FreshClone.ROOT.resolve("README.md"))
            .map(Block::text)
            .filter(text -> text.contains("curl"))
            .findFirst()
            .orElseThrow()
            .replace("localhost:9080", "localhost:" + PORT);

    assertThat(Processes.run(FreshClone.command(FreshClone.ROOT, "sh", "-ec", commands)))
        .contains("\"RESULT\":\"SUCCESS\"", "\"reqid\":");
    patiently("the ledger row")
        .until(
            () -> admin.post("/api/transactions/LEDQ", "{}").at("/containers/COUNT").equals("1"));
  }

  @Test
  void theConsoleTakesTheGeneratedPassword() {
    assertThat(admin.get("/").expect(200).body()).contains("Start the samples");
  }

  @Test
  void theClientExampleBuildsByItsOwnPomAndRuns() {
    ProcessBuilder tour =
        FreshClone.maven(FreshClone.copyOfExample("client"), "-q", "compile", "exec:exec");
    tour.environment()
        .putAll(Map.of("OFFSHOOT_URL", ADDRESS + "/api", "OFFSHOOT_PASSWORD", password));

    assertThat(Processes.run(tour))
        .contains("run: hello", "in parallel: 42", "durable: collected later")
        .doesNotContain("WARNING");
  }
}
