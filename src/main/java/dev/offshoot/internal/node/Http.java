package dev.offshoot.internal.node;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.offshoot.internal.transfer.SessionLost;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.time.Duration;
import java.util.Base64;
import java.util.Optional;

/** One HTTP request that must be answered with 2xx. It follows no redirect. */
record Http(URI url, Optional<String> password, Duration timeout) {
  private static final int MOST_READ = 16 << 10;

  void get() throws SessionLost {
    send(Optional.empty());
  }

  void post(String json) throws SessionLost {
    send(Optional.of(json.getBytes(UTF_8)));
  }

  private void send(Optional<byte[]> body) throws SessionLost {
    int status;
    try {
      HttpURLConnection request = (HttpURLConnection) url.toURL().openConnection();
      request.setConnectTimeout((int) timeout.toMillis());
      request.setReadTimeout((int) timeout.toMillis());
      request.setInstanceFollowRedirects(false);
      request.setRequestProperty("Accept", "*/*");
      if (url.getUserInfo() != null && password.isPresent()) {
        byte[] credentials = (url.getUserInfo() + ":" + password.get()).getBytes(UTF_8);
        request.setRequestProperty(
            "Authorization", "Basic " + Base64.getEncoder().encodeToString(credentials));
      }
      if (body.isPresent()) {
        request.setDoOutput(true);
        request.setRequestProperty("Content-Type", "application/json");
        try (OutputStream out = request.getOutputStream()) {
          out.write(body.get());
        }
      }
      status = request.getResponseCode();
      // Reading what has already come frees the connection for reuse, and cannot wait on a stream.
      try (InputStream reply = status < 400 ? request.getInputStream() : request.getErrorStream()) {
        if (reply != null) {
          reply.readNBytes(Math.min(MOST_READ, reply.available()));
        }
      }
    } catch (IOException failed) {
      throw new SessionLost(where() + " did not answer: " + failed, failed);
    }
    if (status / 100 != 2) {
      throw new SessionLost(where() + " answered with status " + status, null);
    }
  }

  /** Without the path and query, which may hold a token. */
  private String where() {
    return url.getScheme() + "://" + url.getHost() + (url.getPort() < 0 ? "" : ":" + url.getPort());
  }
}
