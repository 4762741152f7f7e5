package dev.offshoot.client;

import jakarta.json.JsonObject;
import java.time.Duration;

/** Follows a connection's events by long poll. Each poll acknowledges the events before it. */
final class Receiver {
  private static final Duration WAIT = Duration.ofSeconds(20);

  /** The longest page, in characters, that an idle connection leaves in the server's memory. */
  private static final int LEFT_UNACKNOWLEDGED = 8 * 1024;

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
      JsonObject page = transport.send(call);
      page.getJsonArray("events").getValuesAs(JsonObject.class).forEach(this::take);
      owesAcknowledgement = !ledger.hasUnended() && page.toString().length() > LEFT_UNACKNOWLEDGED;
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
