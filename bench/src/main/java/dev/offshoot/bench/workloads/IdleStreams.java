package dev.offshoot.bench.workloads;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.offshoot.bench.Bench;
import dev.offshoot.bench.Trial;
import dev.offshoot.bench.Unit;
import dev.offshoot.bench.Workload;
import dev.offshoot.harness.Http;
import dev.offshoot.harness.User;
import jakarta.enterprise.context.RequestScoped;
import jakarta.json.JsonObject;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryMXBean;
import java.net.InetAddress;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * The live heap of a 512 MB server whose idle connections each have an open event stream. It fails
 * if they hold threads, or if any stream does not deliver an event afterwards.
 */
public class IdleStreams implements Workload {
  private static final int MAX_THREADS = 200;

  private record OpenStream(String connection, Socket socket, BufferedReader lines) {
    void awaitLine(String text) throws IOException {
      String line;
      do {
        line = lines.readLine();
        if (line == null) {
          throw new IllegalStateException("The stream of " + connection + " ended before " + text);
        }
      } while (!line.contains(text));
    }
  }

  @Override
  public void run(Bench bench) throws Exception {
    bench.ownServer().heap("512m");
    Http http = bench.server().as(User.SUBMITTER);
    int count = bench.size(5000, 200);
    List<OpenStream> streams = new ArrayList<>();
    try {
      while (streams.size() < count) {
        String id =
            http.post("/connections", Map.of("mode", "state-reset"))
                .expect(201)
                .json()
                .getString("id");
        streams.add(open(bench.server().httpPort(), id));
      }
      // Two keep-alives take the streams past the container's default limit on an open call.
      for (int round = bench.size(2, 0); round > 0; round--) {
        for (OpenStream stream : streams) {
          stream.awaitLine("idle");
        }
      }
      bench
          .compare(
              "Live heap with " + count + " idle event streams",
              Unit.PERCENT,
              bench.trial(HeapUse.class, Map.of()))
          .against("half of its 512 MB", 1, () -> 50.0)
          .warmUps(0)
          .run();
      for (OpenStream stream : streams) {
        http.post("/connections/" + stream.connection() + "/requests", Map.of("transid", "ECHO"))
            .expect(202);
        stream.awaitLine("NORMAL");
      }
    } finally {
      for (OpenStream stream : streams) {
        stream.socket().close();
      }
    }
  }

  private static OpenStream open(int port, String connection) throws IOException {
    Socket socket = new Socket(InetAddress.getLoopbackAddress(), port);
    socket.setSoTimeout(120_000);
    String request =
        String.join(
            "\r\n",
            "GET /offshoot/api/connections/" + connection + "/events HTTP/1.1",
            "Host: localhost:" + port,
            "Accept: text/event-stream",
            "Authorization: " + User.SUBMITTER.authorization(),
            "\r\n");
    socket.getOutputStream().write(request.getBytes(UTF_8));
    OpenStream stream =
        new OpenStream(
            connection,
            socket,
            new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8)));
    stream.awaitLine("retry");
    return stream;
  }

  @RequestScoped
  public static class HeapUse implements Trial {
    @Override
    public double measure(JsonObject parameters) {
      int threads = ManagementFactory.getThreadMXBean().getThreadCount();
      if (threads > MAX_THREADS) {
        throw new IllegalStateException("Idle streams hold threads: the server has " + threads);
      }
      MemoryMXBean memory = ManagementFactory.getMemoryMXBean();
      memory.gc();
      return 100.0 * memory.getHeapMemoryUsage().getUsed() / memory.getHeapMemoryUsage().getMax();
    }
  }
}
