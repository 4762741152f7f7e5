package dev.offshoot.client;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.offshoot.harness.LibertyServer;
import dev.offshoot.harness.User;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** One test's use of the diary fixtures, under a name of its own. */
final class Script {
  static final Duration PATIENCE = Duration.ofSeconds(30);

  final String name;
  private final OffshootClient client;

  Script(OffshootClient client, String behaviour) {
    this.client = client;
    this.name = behaviour + "-" + UUID.randomUUID();
  }

  static OffshootClientBuilder client(LibertyServer server, User user) {
    return OffshootClient.at(server.url("/offshoot/api")).password(user.login(), user.password());
  }

  static Request submit(Connection connection, String words) {
    return connection.submit("CNDO", Map.of("DO", words));
  }

  static Result run(Connection connection, String words) {
    return connection.run("CNDO", Map.of("DO", words));
  }

  /** Waits for a request, and returns it. */
  static Request ended(Request request) {
    await().pollInterval(Duration.ofMillis(10)).atMost(PATIENCE).until(request::isComplete);
    return request;
  }

  Connection connect(Connection.Mode mode) {
    return client.connect(mode, name);
  }

  List<String> lines() {
    return List.of(client.run("CNDIARY", Map.of("NAME", name)).get("LINES", String[].class));
  }

  void awaitLines(String... lines) {
    await()
        .pollInterval(Duration.ofMillis(20))
        .atMost(PATIENCE)
        .untilAsserted(() -> assertThat(lines()).contains(lines));
  }

  void open() {
    open("");
  }

  void open(String gate) {
    client.run("CNDIARY", Map.of("NAME", name, "OPEN", name + gate));
  }
}
