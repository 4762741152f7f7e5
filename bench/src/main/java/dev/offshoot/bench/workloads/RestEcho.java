package dev.offshoot.bench.workloads;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.offshoot.bench.Bench;
import dev.offshoot.bench.Stopwatch;
import dev.offshoot.bench.Unit;
import dev.offshoot.bench.Workload;
import dev.offshoot.harness.User;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.json.JsonObject;
import jakarta.ws.rs.ApplicationPath;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.Application;
import jakarta.ws.rs.core.MediaType;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.net.URL;
import java.util.Collections;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** Calls per second from four clients on kept-alive connections, each call with HTTP Basic. */
public class RestEcho implements Workload {
  private static final int CLIENTS = 4;
  private static final String GREETING = "Hello from the benchmark";
  private static final byte[] BODY =
      "{\"containers\": {\"GREETING\": \"%s\"}}".formatted(GREETING).getBytes(UTF_8);

  @Override
  public void run(Bench bench) throws Exception {
    bench
        .compare(
            "POST /transactions/ECHO", Unit.PER_SECOND, () -> load(bench, "api/transactions/ECHO"))
        .against("bare JAX-RS echo, same sign-in", 0.8, () -> load(bench, "bare/echo"))
        .warmUps(bench.size(22, 20))
        .run();
  }

  private static double load(Bench bench, String path) throws Exception {
    URL url = URI.create(bench.server().url("/offshoot/" + path)).toURL();
    String authorization = User.SUBMITTER.authorization();
    Callable<Double> client =
        () -> Stopwatch.rate(bench.roundMillis(), () -> call(url, authorization));
    ExecutorService clients = Executors.newFixedThreadPool(CLIENTS);
    try {
      double total = 0;
      for (Future<Double> rate : clients.invokeAll(Collections.nCopies(CLIENTS, client))) {
        total += rate.get();
      }
      return total;
    } finally {
      clients.shutdown();
    }
  }

  /** A blocking client, since a heavier one would hide the difference between the servers. */
  private static void call(URL url, String authorization) throws IOException {
    HttpURLConnection connection = (HttpURLConnection) url.openConnection();
    connection.setRequestProperty("Authorization", authorization);
    connection.setRequestProperty("Content-Type", "application/json");
    connection.setRequestProperty("Accept", "application/json");
    connection.setDoOutput(true);
    try (OutputStream request = connection.getOutputStream()) {
      request.write(BODY);
    }
    try (InputStream response = connection.getInputStream()) {
      String reply = new String(response.readAllBytes(), UTF_8);
      if (!reply.contains(GREETING)) {
        throw new IllegalStateException(url + " did not echo: " + reply);
      }
    }
  }

  @ApplicationPath("bare")
  public static class BareApplication extends Application {
    @Override
    public Set<Class<?>> getClasses() {
      return Set.of(BareEcho.class);
    }
  }

  @Path("echo")
  @ApplicationScoped
  public static class BareEcho {
    @POST
    @Consumes(MediaType.APPLICATION_JSON)
    @Produces(MediaType.APPLICATION_JSON)
    public JsonObject echo(JsonObject body) {
      return body;
    }
  }
}
