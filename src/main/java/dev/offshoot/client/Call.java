package dev.offshoot.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.json.JsonObjectBuilder;
import java.net.URLEncoder;
import java.time.Duration;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One HTTP call.
 *
 * @param key the idempotency key under which a change may be sent again
 * @param hold how long the server may keep the call waiting, beyond the client's timeout
 */
record Call(
    String method,
    String path,
    @Nullable String body,
    String mediaType,
    @Nullable String key,
    Duration hold) {
  private static final Pattern KEY = Pattern.compile("[!-~]{1,255}");

  static Call get(String... segments) {
    return to("GET", segments);
  }

  static Call post(String... segments) {
    return to("POST", segments);
  }

  static Call delete(String... segments) {
    return to("DELETE", segments);
  }

  Call query(String name, Object value) {
    String more = (path.contains("?") ? "&" : "?") + encode(name) + "=" + encode(value.toString());
    return new Call(method, path + more, body, mediaType, key, hold);
  }

  Call json(JsonObjectBuilder json) {
    return json(json.build().toString());
  }

  Call json(String json) {
    return new Call(method, path, json, mediaType, key, hold);
  }

  Call text(String text) {
    return new Call(method, path, text, "text/plain;charset=UTF-8", key, hold);
  }

  Call keyed() {
    return keyed(UUID.randomUUID().toString());
  }

  Call keyed(String chosen) {
    if (!KEY.matcher(chosen).matches()) {
      throw new IllegalArgumentException(
          "The idempotency key is refused. Give 1 to 255 ASCII characters with no spaces.");
    }
    return new Call(method, path, body, mediaType, chosen, hold);
  }

  Call held(Duration time) {
    return new Call(method, path, body, mediaType, key, time);
  }

  boolean isRead() {
    return method.equals("GET");
  }

  /** Leaves out the query and the body, which may hold secrets. */
  @Override
  public String toString() {
    return method + " " + path.split("\\?", 2)[0];
  }

  private static Call to(String method, String... segments) {
    // The API takes ~ for the # in a name.
    String path =
        Stream.of(segments)
            .map(Call::encode)
            .collect(Collectors.joining("/", "/", ""))
            .replace("%23", "~");
    return new Call(method, path, null, "application/json", null, Duration.ZERO);
  }

  private static String encode(String text) {
    return URLEncoder.encode(text, UTF_8).replace("+", "%20");
  }
}
