package dev.offshoot.harness;

import jakarta.json.bind.Jsonb;
import jakarta.json.bind.JsonbBuilder;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublisher;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;

/**
 * An immutable HTTP client for the paths below one address. It follows no redirects and keeps no
 * cookies. A body that is a string or bytes is sent as it is, and any other as JSON.
 */
public final class Http {
  private static final Jsonb JSONB = JsonbBuilder.create();
  private static final HttpClient CLIENT =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  private final String base;
  private final Map<String, String> headers;

  public Http(String base) {
    this(base, Map.of());
  }

  private Http(String base, Map<String, String> headers) {
    this.base = base;
    this.headers = headers;
  }

  public Http as(User user) {
    return header("Authorization", user.authorization());
  }

  public Http as(String login, String password) {
    return header("Authorization", User.basic(login, password));
  }

  public Http header(String name, String value) {
    Map<String, String> more = new HashMap<>(headers);
    more.put(name, value);
    return new Http(base, more);
  }

  public Answer get(String path) {
    return send("GET", path);
  }

  public Answer delete(String path) {
    return send("DELETE", path);
  }

  public Answer post(String path) {
    return send("POST", path);
  }

  public Answer post(String path, Object body) {
    return send("POST", path, body);
  }

  public Answer put(String path, Object body) {
    return send("PUT", path, body);
  }

  public Answer patch(String path, Object body) {
    return send("PATCH", path, body);
  }

  /** Runs a transaction with these containers, and expects 200. */
  public Answer run(String transid, Map<String, ?> containers) {
    return post("/transactions/" + transid, Map.of("containers", containers)).expect(200);
  }

  public Answer send(String method, String path) {
    return exchange(method, path, BodyPublishers.noBody());
  }

  public Answer send(String method, String path, Object body) {
    BodyPublisher content =
        body instanceof byte[] bytes
            ? BodyPublishers.ofByteArray(bytes)
            : BodyPublishers.ofString(body instanceof String text ? text : JSONB.toJson(body));
    return header("Content-Type", headers.getOrDefault("Content-Type", "application/json"))
        .exchange(method, path, content);
  }

  private Answer exchange(String method, String path, BodyPublisher body) {
    HttpRequest.Builder request =
        HttpRequest.newBuilder(URI.create(base + path))
            .timeout(Duration.ofMinutes(30))
            .method(method, body);
    headers.forEach(request::header);
    try {
      HttpResponse<String> response = CLIENT.send(request.build(), BodyHandlers.ofString());
      return new Answer(response.statusCode(), response.headers(), response.body());
    } catch (IOException e) {
      throw new UncheckedIOException(method + " " + base + path, e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException(e);
    }
  }
}
