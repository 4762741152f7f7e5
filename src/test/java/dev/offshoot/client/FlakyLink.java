package dev.offshoot.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.offshoot.harness.LibertyServer;
import dev.offshoot.harness.User;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;

/** A loopback proxy to a test server, which loses replies that the server has already sent. */
final class FlakyLink implements AutoCloseable {
  private final ServerSocket listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final List<Socket> sockets = new CopyOnWriteArrayList<>();
  private final Map<String, AtomicInteger> toLose = new ConcurrentHashMap<>();

  FlakyLink(LibertyServer server) throws IOException {
    threads.execute(() -> accept(server.httpPort()));
  }

  OffshootClientBuilder client(User user) {
    return OffshootClient.at("http://127.0.0.1:" + listener.getLocalPort() + "/offshoot/api")
        .password(user.login(), user.password());
  }

  /**
   * Cuts the socket under the next replies that hold this text. Returns how many are still to go.
   */
  AtomicInteger lose(int replies, String text) {
    AtomicInteger left = new AtomicInteger(replies);
    toLose.put(text, left);
    return left;
  }

  @Override
  public void close() throws IOException {
    listener.close();
    for (Socket socket : sockets) {
      socket.close();
    }
    threads.shutdownNow();
  }

  private void accept(int port) {
    try {
      while (true) {
        Socket near = listener.accept();
        Socket far = new Socket(InetAddress.getLoopbackAddress(), port);
        sockets.addAll(List.of(near, far));
        threads.execute(() -> relay(near, far, text -> false));
        threads.execute(() -> relay(far, near, this::isLost));
      }
    } catch (IOException closed) {
      threads.shutdown();
    }
  }

  private boolean isLost(String text) {
    return toLose.entrySet().stream()
        .anyMatch(
            rule ->
                text.contains(rule.getKey())
                    && rule.getValue().getAndUpdate(left -> Math.max(0, left - 1)) > 0);
  }

  private static void relay(Socket from, Socket to, Predicate<String> lost) {
    try (from;
        to) {
      to.setTcpNoDelay(true);
      InputStream in = from.getInputStream();
      OutputStream out = to.getOutputStream();
      byte[] buffer = new byte[65536];
      for (int n = in.read(buffer);
          n > 0 && !lost.test(new String(buffer, 0, n, UTF_8));
          n = in.read(buffer)) {
        out.write(buffer, 0, n);
      }
    } catch (IOException ignored) {
      // The other direction closed both sockets.
    }
  }
}
