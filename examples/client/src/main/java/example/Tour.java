package example;

import dev.offshoot.client.Connection;
import dev.offshoot.client.OffshootClient;
import dev.offshoot.client.OffshootClientBuilder;
import dev.offshoot.client.Request;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** Shows each kind of call against the quick-start server. The environment says how to sign in. */
public final class Tour {
  private static final Duration PATIENCE = Duration.ofSeconds(30);

  private Tour() {}

  public static void main(String[] args) throws InterruptedException {
    try (OffshootClient client = signIn(System.getenv())) {
      System.out.println(
          "run: " + client.run("ECHO", Map.of("GREETING", "hello")).text("GREETING"));

      String reqid = client.start("ECHO").after(Duration.ofHours(1)).issue().reqid();
      System.out.println("START cancelled: " + client.cancel(reqid));

      inOrder(client);
      inParallel(client);
      durably(client);
    }
  }

  private static OffshootClient signIn(Map<String, String> env) {
    OffshootClientBuilder builder =
        OffshootClient.at(env.getOrDefault("OFFSHOOT_URL", "http://localhost:9080/offshoot/api"));
    if (env.containsKey("OFFSHOOT_TOKEN")) {
      builder.bearerToken(() -> env.get("OFFSHOOT_TOKEN"));
    } else if (env.containsKey("OFFSHOOT_PASSWORD")) {
      builder.password(env.getOrDefault("OFFSHOOT_USER", "admin"), env.get("OFFSHOOT_PASSWORD"));
    } else {
      throw new IllegalStateException("Set OFFSHOOT_PASSWORD or OFFSHOOT_TOKEN.");
    }
    if (env.containsKey("OFFSHOOT_TRUSTSTORE")) {
      builder.truststore(
          Path.of(env.get("OFFSHOOT_TRUSTSTORE")),
          env.getOrDefault("OFFSHOOT_TRUSTSTORE_PASSWORD", "changeit"));
    }
    return builder.build();
  }

  /** As in ABL: the callbacks run on this thread, inside waitFor. */
  private static void inOrder(OffshootClient client) throws InterruptedException {
    try (Connection connection = client.connect(Connection.Mode.STATE_RESET)) {
      for (int delay : List.of(300, 0)) {
        connection.submit(
            "ECHO",
            Map.of("DELAY", delay),
            request -> System.out.println("in order: " + request.result().text("DELAY")));
      }
      client.waitFor(() -> connection.outstanding() == 0, PATIENCE);
    }
  }

  private static void inParallel(OffshootClient client) {
    try (Connection connection = client.connect(Connection.Mode.STATE_FREE)) {
      Request price = connection.submit("ECHO", Map.of("N", 40, "DELAY", 200));
      Request tax = connection.submit("ECHO", Map.of("N", 2, "DELAY", 200));
      int total =
          price
              .completion()
              .thenCombine(
                  tax.completion(), (a, b) -> a.get("N", Integer.class) + b.get("N", Integer.class))
              .toCompletableFuture()
              .join();
      System.out.println("in parallel: " + total);
    }
  }

  private static void durably(OffshootClient client) {
    String id;
    try (Connection connection = client.connect(Connection.Mode.STATELESS)) {
      id = connection.submitDurable("ECHO", Map.of("NOTE", "collected later"));
    }
    System.out.println("durable: " + client.awaitEntry(id, PATIENCE).result().text("NOTE"));
  }
}
