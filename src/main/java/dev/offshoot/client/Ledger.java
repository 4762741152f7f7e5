package dev.offshoot.client;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Where each of a connection's requests stands, from its submission until the application has its
 * end. Thread-safe. After a call that ends requests, call {@link #deliver} outside any lock.
 */
final class Ledger {
  private final boolean serial;
  private final Callbacks callbacks;
  private final Deque<Request> unsent = new ArrayDeque<>();
  private final Map<String, Request> accepted = new HashMap<>();

  /** Events that overtook the answer which says whose they are. */
  private final Map<String, Request.End> early = new HashMap<>();

  /**
   * What is delivered next. A serial request joins when it is submitted, any other when it ends.
   */
  private final Deque<Request> line = new ArrayDeque<>();

  private int unended;
  private int outstanding;
  private @Nullable Thread deliverer;

  Ledger(boolean serial, Callbacks callbacks) {
    this.serial = serial;
    this.callbacks = callbacks;
  }

  synchronized void add(Request request) {
    unsent.add(request);
    if (serial) {
      line.add(request);
    }
    unended++;
    outstanding++;
  }

  /** Returns the oldest unsent requests, within both limits but at least one if there is any. */
  synchronized List<Request> nextBatch(int maxCount, int maxLength) {
    List<Request> batch = new ArrayList<>();
    long length = 0;
    for (Request request : unsent) {
      length += request.body.length();
      if (!batch.isEmpty() && (batch.size() == maxCount || length > maxLength)) {
        break;
      }
      batch.add(request);
    }
    return batch;
  }

  /** Records that the server took the oldest unsent requests, under these ids. */
  synchronized void accept(List<String> ids) {
    for (String id : ids) {
      Request request = unsent.remove();
      request.id = id;
      request.body = "";
      Request.End end = early.remove(id);
      if (end == null) {
        accepted.put(id, request);
      } else {
        end(request, end);
      }
    }
  }

  synchronized void endAccepted(String id, Request.End end) {
    Request request = accepted.remove(id);
    if (request == null) {
      early.put(id, end);
    } else {
      end(request, end);
    }
  }

  synchronized void endAllAccepted(ClientException cause) {
    accepted
        .values()
        .forEach(
            request ->
                end(
                    request,
                    Request.End.failed(
                        new OutcomeUnknownException(
                            "the request for " + request.transid(), cause))));
    accepted.clear();
  }

  /** Ends a request that the server does not have. Returns its id if the server does, unended. */
  synchronized Optional<String> endIfUnsent(Request request, Request.End end) {
    if (unsent.remove(request)) {
      end(request, end);
    }
    return request.end == null ? Optional.ofNullable(request.id) : Optional.empty();
  }

  synchronized void endAllUnsent(Request.End end) {
    unsent.forEach(request -> end(request, end));
    unsent.clear();
  }

  synchronized void endUnsentBefore(long nanoTime, Request.End end) {
    while (!unsent.isEmpty() && unsent.element().submittedAt - nanoTime < 0) {
      end(unsent.remove(), end);
    }
  }

  synchronized boolean hasUnsent() {
    return !unsent.isEmpty();
  }

  synchronized boolean hasAccepted() {
    return !accepted.isEmpty();
  }

  synchronized boolean hasUnended() {
    return unended > 0;
  }

  synchronized int outstanding() {
    return outstanding;
  }

  /** Completes what has ended, or queues its callback. One thread does so at a time, in order. */
  void deliver() {
    synchronized (this) {
      if (deliverer != null) {
        return;
      }
      deliverer = Thread.currentThread();
    }
    for (Request next = nextEnded(); next != null; next = nextEnded()) {
      Request request = next;
      if (request.callback == null) {
        complete(request);
      } else {
        callbacks.add(() -> complete(request));
      }
    }
    callbacks.changed();
  }

  /** Waits until every request is delivered, unless this thread is the one that must do that. */
  synchronized void awaitDelivery(Duration timeout) {
    long end = System.nanoTime() + timeout.toNanos();
    try {
      while ((unended > 0 || !line.isEmpty() || deliverer != null)
          && !Thread.currentThread().equals(deliverer)
          && end - System.nanoTime() > 0) {
        TimeUnit.NANOSECONDS.timedWait(this, end - System.nanoTime());
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private void end(Request request, Request.End end) {
    request.end = end;
    unended--;
    if (!serial) {
      line.add(request);
    }
  }

  private synchronized @Nullable Request nextEnded() {
    Request head = line.peek();
    if (head != null && head.end != null) {
      return line.remove();
    }
    deliverer = null;
    notifyAll();
    return null;
  }

  /** The count falls first, so that the last callback may make a synchronous request. */
  private void complete(Request request) {
    Request.End end;
    synchronized (this) {
      outstanding--;
      end = requireNonNull(request.end);
    }
    request.complete(end);
  }
}
