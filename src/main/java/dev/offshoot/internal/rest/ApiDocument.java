package dev.offshoot.internal.rest;

import dev.offshoot.Data;
import jakarta.json.JsonArrayBuilder;
import jakarta.json.JsonBuilderFactory;
import jakarta.json.JsonObject;
import jakarta.json.JsonObjectBuilder;
import jakarta.json.JsonString;
import jakarta.json.JsonValue;
import jakarta.ws.rs.core.Response;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URL;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.constructor.SafeConstructor;

/**
 * Puts the OpenAPI document together from {@code openapi/common.yaml} and a file for each resource.
 * The first of these explains the shorthand that they are written in.
 */
final class ApiDocument {
  private static final JsonBuilderFactory JSON = Replies.JSON.createBuilderFactory(Map.of());
  private static final Pattern PATH_PARAMETER = Pattern.compile("\\{(\\w+)}");
  private static final Pattern SHORT_REFERENCE = Pattern.compile("\"\\$ref\":\"(\\w+)\"");

  private ApiDocument() {}

  /** Describes the resources that serve these first path segments. */
  static JsonObject of(Collection<String> segments) {
    JsonObject common = read("common").orElseThrow();
    JsonObject components = common.getJsonObject("components");
    JsonObjectBuilder schemas = JSON.createObjectBuilder(components.getJsonObject("schemas"));
    JsonObjectBuilder paths = JSON.createObjectBuilder();
    JsonArrayBuilder tags = JSON.createArrayBuilder();
    for (String segment : new TreeSet<>(segments)) {
      read(segment)
          .ifPresent(
              part -> {
                tags.add(
                    JSON.createObjectBuilder()
                        .add("name", segment)
                        .add("description", part.get("description")));
                part.getJsonObject("paths")
                    .forEach(
                        (path, item) -> paths.add(path, item(segment, path, item.asJsonObject())));
                part.getOrDefault("schemas", JsonValue.EMPTY_JSON_OBJECT)
                    .asJsonObject()
                    .forEach(schemas::add);
              });
    }
    String document =
        JSON.createObjectBuilder(common)
            .add("tags", tags)
            .add("paths", paths)
            .add("components", JSON.createObjectBuilder(components).add("schemas", schemas))
            .build()
            .toString();
    return Body.parse(
            Data.ofJson(
                SHORT_REFERENCE
                    .matcher(document)
                    .replaceAll("\"\\$ref\":\"#/components/schemas/$1\"")))
        .asJsonObject();
  }

  private static JsonObjectBuilder item(String tag, String path, JsonObject operations) {
    JsonArrayBuilder parameters = JSON.createArrayBuilder();
    PATH_PARAMETER
        .matcher(path)
        .results()
        .forEach(found -> parameters.add(parameter(found.group(1), "path").add("required", true)));
    JsonObjectBuilder item = JSON.createObjectBuilder().add("parameters", parameters);
    operations.forEach(
        (method, operation) -> item.add(method, operation(tag, operation.asJsonObject())));
    return item;
  }

  private static JsonObjectBuilder operation(String tag, JsonObject source) {
    JsonObjectBuilder operation =
        JSON.createObjectBuilder(source).add("tags", JSON.createArrayBuilder().add(tag));
    JsonArrayBuilder parameters = JSON.createArrayBuilder();
    for (String place : List.of("query", "header")) {
      source
          .getOrDefault(place, JsonValue.EMPTY_JSON_OBJECT)
          .asJsonObject()
          .forEach(
              (name, meaning) ->
                  parameters.add(parameter(name, place).add("description", meaning)));
      operation.remove(place);
    }
    source
        .getOrDefault("parameters", JsonValue.EMPTY_JSON_ARRAY)
        .asJsonArray()
        .forEach(parameters::add);
    if (source.get("requestBody") instanceof JsonString schema) {
      operation.add("requestBody", content("application/json", schema.getString()));
    }
    JsonObjectBuilder responses = JSON.createObjectBuilder();
    source
        .getJsonObject("responses")
        .forEach((status, reply) -> responses.add(status, response(status, reply)));
    responses.add(
        "default", content("application/problem+json", "Problem").add("description", "A refusal"));
    return operation.add("parameters", parameters).add("responses", responses);
  }

  private static JsonValue response(String status, JsonValue reply) {
    if (reply instanceof JsonObject) {
      return reply;
    }
    JsonObjectBuilder response =
        reply instanceof JsonString schema
            ? content("application/json", schema.getString())
            : JSON.createObjectBuilder();
    return response
        .add(
            "description",
            Response.Status.fromStatusCode(Integer.parseInt(status)).getReasonPhrase())
        .build();
  }

  private static JsonObjectBuilder content(String mediaType, String schema) {
    return JSON.createObjectBuilder(
        Map.of("content", Map.of(mediaType, Map.of("schema", Map.of("$ref", schema)))));
  }

  private static JsonObjectBuilder parameter(String name, String place) {
    return JSON.createObjectBuilder()
        .add("name", name)
        .add("in", place)
        .add("schema", JSON.createObjectBuilder().add("type", "string"));
  }

  private static Optional<JsonObject> read(String name) {
    URL file = ApiDocument.class.getResource("openapi/" + name + ".yaml");
    if (file == null) {
      return Optional.empty();
    }
    try (InputStream yaml = file.openStream()) {
      Map<String, Object> tree = new Yaml(new SafeConstructor(new LoaderOptions())).load(yaml);
      return Optional.of(JSON.createObjectBuilder(tree).build());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
