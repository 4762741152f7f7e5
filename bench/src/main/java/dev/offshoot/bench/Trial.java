package dev.offshoot.bench;

import jakarta.json.JsonObject;

/** A CDI bean that takes one measurement inside the server, in a request signed in as admin. */
public interface Trial {
  /** Returns the figure, or throws if the work that it counts was not really done. */
  double measure(JsonObject parameters) throws Exception;
}
