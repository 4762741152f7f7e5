package dev.offshoot.bench.workloads;

import dev.offshoot.bench.Bench;
import dev.offshoot.bench.Stopwatch;
import dev.offshoot.bench.Unit;
import dev.offshoot.bench.Workload;
import dev.offshoot.client.Connection;
import dev.offshoot.client.OffshootClient;
import dev.offshoot.client.Request;
import dev.offshoot.client.Result;
import dev.offshoot.harness.User;
import jakarta.ws.rs.client.Client;
import jakarta.ws.rs.client.ClientBuilder;
import jakarta.ws.rs.client.Entity;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * One thread's requests through the Java client, beside its calls to a bare JAX-RS echo through the
 * same JAX-RS client and sign-in.
 */
public class ClientRequests implements Workload {
  private static final String PEER = "bare JAX-RS echo, one at a time";
  private static final String GREETING = "Hello from the benchmark";
  private static final Map<String, String> CONTAINERS = Map.of("GREETING", GREETING);
  private static final int PIPELINE = 1000;

  @Override
  public void run(Bench bench) throws Exception {
    String url = bench.server().url("/offshoot/bare/echo");
    try (OffshootClient client =
            OffshootClient.at(bench.server().url("/offshoot/api"))
                .password(User.SUBMITTER.login(), User.SUBMITTER.password())
                .build();
        Client plain =
            ClientBuilder.newBuilder()
                .property(
                    "jersey.config.client.connector.provider",
                    "org.glassfish.jersey.jnh.connector.JavaNetHttpConnectorProvider")
                .property("jersey.config.jnh.client.disableCookies", true)
                .build()) {
      int millis = bench.roundMillis();
      Connection serial = client.connect(Connection.Mode.STATE_RESET);
      Connection parallel = client.connect(Connection.Mode.STATE_FREE);
      Stopwatch.Step bare = () -> echo(plain, url);
      Stopwatch.Step single = () -> check(serial.run("ECHO", CONTAINERS));

      bench
          .compare(
              "Java client, one request at a time",
              Unit.PER_SECOND,
              () -> Stopwatch.rate(millis, single))
          .against(PEER, 0.8, () -> Stopwatch.rate(millis, bare))
          .warmUps(bench.size(10, 3))
          .run();
      for (int percentile : List.of(50, 99)) {
        int calls = bench.size(2000, 100);
        bench
            .compare(
                "Java client, latency p" + percentile,
                Unit.MILLISECONDS,
                () -> latency(single, calls, percentile))
            .against(PEER, 0.8, () -> latency(bare, calls, percentile))
            .warmUps(0)
            .run();
      }
      for (Connection connection : List.of(serial, parallel)) {
        bench
            .compare(
                "Java client, pipelined " + (connection.equals(serial) ? "in order" : "state-free"),
                Unit.PER_SECOND,
                () -> PIPELINE * Stopwatch.rate(millis, () -> pipeline(connection)))
            .against(PEER, 2, () -> Stopwatch.rate(millis, bare))
            .run();
      }
    }
  }

  private static void pipeline(Connection connection) {
    List<Request> requests =
        IntStream.range(0, PIPELINE).mapToObj(i -> connection.submit("ECHO", CONTAINERS)).toList();
    requests.forEach(request -> check(request.completion().toCompletableFuture().join()));
  }

  private static double latency(Stopwatch.Step call, int calls, int percentile) throws Exception {
    double[] millis = new double[calls];
    for (int i = 0; i < calls; i++) {
      millis[i] = Stopwatch.millis(call);
    }
    Arrays.sort(millis);
    return millis[calls * percentile / 100];
  }

  private static void echo(Client plain, String url) {
    String reply =
        plain
            .target(url)
            .request("application/json")
            .header("Authorization", User.SUBMITTER.authorization())
            .post(
                Entity.json("{\"containers\": {\"GREETING\": \"" + GREETING + "\"}}"),
                String.class);
    if (!reply.contains(GREETING)) {
      throw new IllegalStateException(url + " did not echo: " + reply);
    }
  }

  private static void check(Result result) {
    if (!result.text("GREETING").equals(GREETING)) {
      throw new IllegalStateException("ECHO did not echo.");
    }
  }
}
