package dev.offshoot.client;

import jakarta.json.JsonArray;
import jakarta.json.JsonObject;
import java.time.Duration;

/** Follows a connection's events by long poll. Each poll acknowledges the events before it. */
final class Receiver {
  private static final Duration WAIT = Duration.ofSeconds(20);

  // The largest page that an idle connection leaves in the server's memory.
  private static final int IDLE_EVENTS = 32;
  private static final int IDLE_CHARS = 8 * 1024;

  private final Connection connection;
  private final Transport transport;
  private final Ledger ledger;
  private volatile long position;
  private volatile boolean owesAcknowledgement;

  Receiver(Connection connection, Transport transport, Ledger ledger) {
    this.connection = connection;
    this.transport = transport;
    this.ledger = ledger;
  }

  /** Returns the sequence number of the last event that was received. */
  long position() {
    return position;
  }

  boolean isWanted() {
    return owesAcknowledgement || ledger.hasUnended();
  }

  void poll() {
    owesAcknowledgement = false;
    Duration wait = ledger.hasUnended() ? WAIT : Duration.ZERO;
    try {
      Call call =
          Call.get("connections", connection.id(), "events")
              .query("after", position)
              .query("wait", wait.toSeconds() + "s")
              .held(wait);
      JsonArray events = transport.send(call).getJsonArray("events");
      events.getValuesAs(JsonObject.class).forEach(this::take);
      owesAcknowledgement = events.size() > IDLE_EVENTS || events.toString().length() > IDLE_CHARS;
    } catch (RuntimeException failure) {
      connection.lose(Connection.asClientException(failure));
    }
    ledger.deliver();
  }

  private void take(JsonObject event) {
    JsonObject problem = event.getJsonObject("problem");
    Request.End end;
    if (problem == null) {
      try {
        end = Request.End.of(connection.noteQuit(new Result(event)).requireKnown());
      } catch (OutcomeUnknownException unknown) {
        end = Request.End.failed(unknown);
      }
    } else {
      ProblemException refusal = ProblemException.of(problem.getInt("status"), problem);
      end =
          Request.End.failed(
              event.getString("status").equals("REFUSED")
                  ? refusal
                  : new OutcomeUnknownException("a request whose reply cannot be sent", refusal));
    }
    position = event.getJsonNumber("sequence").longValue();
    ledger.endAccepted(event.getString("request"), end);
  }
}
