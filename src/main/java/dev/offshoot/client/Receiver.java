package dev.offshoot.client;

import jakarta.json.JsonObject;
import java.time.Duration;

/** Follows a connection's events by long poll. Each poll acknowledges the events before it. */
final class Receiver {
  private static final Duration WAIT = Duration.ofSeconds(20);

  private final Connection connection;
  private final Transport transport;
  private final Ledger ledger;
  private volatile long position;

  Receiver(Connection connection, Transport transport, Ledger ledger) {
    this.connection = connection;
    this.transport = transport;
    this.ledger = ledger;
  }

  /** Returns the sequence number of the last event that was received. */
  long position() {
    return position;
  }

  void poll() {
    try {
      Call call =
          Call.get("connections", connection.id(), "events")
              .query("after", position)
              .query("wait", WAIT)
              .held(WAIT);
      transport.send(call).getJsonArray("events").getValuesAs(JsonObject.class).forEach(this::take);
    } catch (RuntimeException failure) {
      connection.lose(Connection.asClientException(failure));
    }
    ledger.deliver();
  }

  private void take(JsonObject event) {
    JsonObject problem = event.getJsonObject("problem");
    Request.End end;
    if (problem == null) {
      end = Request.End.of(connection.noteQuit(new Result(event)));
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
