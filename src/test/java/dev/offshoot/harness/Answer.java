package dev.offshoot.harness;

import static org.assertj.core.api.Assertions.assertThat;

import jakarta.json.JsonArray;
import jakarta.json.JsonObject;
import jakarta.json.JsonReader;
import jakarta.json.JsonString;
import jakarta.json.JsonStructure;
import jakarta.json.JsonValue;
import jakarta.json.spi.JsonProvider;
import java.io.StringReader;
import java.net.http.HttpHeaders;

/** An HTTP response. */
public record Answer(int status, HttpHeaders headers, String body) {
  private static final JsonProvider JSON = JsonProvider.provider();

  /** Asserts the status, and shows the body if it differs. */
  public Answer expect(int expected) {
    assertThat(status).as("status of the response %s", body).isEqualTo(expected);
    return this;
  }

  public JsonObject json() {
    return parse().asJsonObject();
  }

  public JsonArray array() {
    return parse().asJsonArray();
  }

  /**
   * The value at a JSON pointer such as {@code /containers/COUNT}: a string bare, others as JSON.
   */
  public String at(String pointer) {
    JsonValue value = JSON.createPointer(pointer).getValue(parse());
    return value instanceof JsonString text ? text.getString() : value.toString();
  }

  /** The first value of a header, or the empty string. */
  public String header(String name) {
    return headers.firstValue(name).orElse("");
  }

  private JsonStructure parse() {
    try (JsonReader reader = JSON.createReader(new StringReader(body))) {
      return reader.read();
    }
  }
}
