package dev.offshoot.client;

import jakarta.json.JsonObject;
import jakarta.json.JsonString;
import java.util.List;
import java.util.concurrent.locks.ReentrantLock;
import java.util.stream.Collectors;

/** Sends a connection's requests in order. Those that gather during one call go in the next. */
final class Sender {
  private static final int MAX_COUNT = 500;
  private static final int MAX_LENGTH = 256 * 1024;

  private final Connection connection;
  private final Transport transport;
  private final Ledger ledger;

  /** Held during each call, so that whoever else holds it knows what the server has. */
  private final ReentrantLock sending = new ReentrantLock(true);

  private int count = MAX_COUNT;
  private int refusals;
  private long batches;

  /** When the server was last seen to have a request of this connection. */
  private long servedAt = System.nanoTime();

  Sender(Connection connection, Transport transport, Ledger ledger) {
    this.connection = connection;
    this.transport = transport;
    this.ledger = ledger;
  }

  /** Runs something while no request is on its way to the server. */
  void betweenCalls(Runnable action) {
    sending.lock();
    try {
      action.run();
    } finally {
      sending.unlock();
      ledger.deliver();
    }
  }

  void sendBatch() {
    betweenCalls(
        () -> {
          connection.applyTimer();
          List<Request> batch = ledger.nextBatch(count, MAX_LENGTH);
          if (!batch.isEmpty()) {
            send(batch);
          }
        });
    if (refusals > 0) {
      transport.pause(Math.min(refusals - 1, 3));
    }
  }

  private void send(List<Request> batch) {
    String body =
        batch.stream()
            .map(request -> request.body)
            .collect(Collectors.joining(",", "{\"requests\":[", "]}"));
    int refusedBefore = refusals;
    refusals = 0;
    try {
      Call call = Call.post("connections", connection.id(), "batch").json(body);
      JsonObject answer = transport.send(call.keyed(Long.toString(++batches)));
      ledger.accept(answer.getJsonArray("ids").getValuesAs(JsonString::getString));
      count = Math.min(MAX_COUNT, count * 2);
      servedAt = System.nanoTime();
    } catch (ProblemException.Invalid invalid) {
      // One request may have spoilt the body, so narrow down until it goes alone.
      count = Math.max(1, batch.size() / 2);
      if (batch.size() == 1) {
        ledger.endIfUnsent(batch.get(0), Request.End.failed(invalid));
      }
    } catch (OutcomeUnknownException unknown) {
      batch.forEach(request -> ledger.endIfUnsent(request, Request.End.failed(unknown)));
      connection.refuseMore(connection.closedProblem());
    } catch (RuntimeException failure) {
      if (failure instanceof ProblemException problem && problem.status() == 429) {
        refusals = refusedBefore + 1;
        endOverdue(problem);
      } else {
        connection.refuseMore(Connection.asClientException(failure));
      }
    }
  }

  /** Waiting behind the connection's own requests does not count, as their ends will make room. */
  private void endOverdue(ProblemException full) {
    long now = System.nanoTime();
    long overdue = now - transport.retryTime.toNanos();
    if (ledger.hasAccepted()) {
      servedAt = now;
    } else if (servedAt - overdue <= 0) {
      ledger.endUnsentBefore(overdue, Request.End.failed(full));
    }
  }
}
