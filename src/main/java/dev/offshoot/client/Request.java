package dev.offshoot.client;

import static java.util.Objects.requireNonNull;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * An asynchronous request. One that has a callback becomes complete just before that callback runs,
 * inside {@link OffshootClient#processEvents} or {@code waitFor}; any other, as its event arrives.
 * Thread-safe.
 */
public final class Request {
  /** A result, or else why there is none. */
  record End(@Nullable Result result, @Nullable ClientException failure) {
    static End of(Result result) {
      return new End(result, null);
    }

    static End failed(ClientException failure) {
      return new End(null, failure);
    }
  }

  final @Nullable Consumer<Request> callback;
  final long submittedAt = System.nanoTime();

  // Guarded by the connection's Ledger.
  String body;
  @Nullable String id;
  @Nullable End end;

  private final Connection connection;
  private final String transid;
  private final CompletableFuture<Result> completion = new CompletableFuture<>();

  Request(
      Connection connection, String transid, String body, @Nullable Consumer<Request> callback) {
    this.connection = connection;
    this.transid = transid;
    this.body = body;
    this.callback = callback;
  }

  /** Returns the transaction that was asked for. */
  public String transid() {
    return transid;
  }

  /**
   * Returns a stage that completes with the result, even of an abend, or fails with what {@link
   * #result} throws. Its actions hold up the connection's later events, so give one that blocks to
   * an executor.
   */
  public CompletionStage<Result> completion() {
    return completion.copy();
  }

  /** Says whether the request has ended and, if it has a callback, that has been processed. */
  public boolean isComplete() {
    return completion.isDone();
  }

  /** Says whether it never ran, or was cut off by a disconnect. */
  public boolean isCancelled() {
    return is(result -> result.status() == Result.Status.CANCELLED);
  }

  /** Says whether it abended, was refused, or has an unknown outcome. */
  public boolean isError() {
    return completion.isCompletedExceptionally()
        || is(result -> result.status() == Result.Status.ABEND);
  }

  /** Says whether it was ended while it ran. */
  public boolean isStop() {
    return is(result -> result.status() == Result.Status.STOP);
  }

  /** Says whether its program closed the connection. */
  public boolean isQuit() {
    return is(Result::isQuit);
  }

  /**
   * Returns the result of a complete request.
   *
   * @throws ProblemException if the server refused the request, which then did not run
   * @throws OutcomeUnknownException if the connection was lost while it was outstanding, or the
   *     database did not confirm its commit
   * @throws IllegalStateException if it is not complete
   */
  public Result result() {
    if (!isComplete()) {
      throw new IllegalStateException(
          "The request for " + transid + " is not complete. Call waitFor first.");
    }
    try {
      return completion.join();
    } catch (java.util.concurrent.CompletionException e) {
      throw (ClientException) requireNonNull(e.getCause());
    }
  }

  /** Cancels the request if it is queued, or stops it if it runs. It completes in either case. */
  public void cancel() {
    connection.cancel(this);
  }

  void complete(End ended) {
    if (ended.result() != null) {
      completion.complete(ended.result());
    } else {
      completion.completeExceptionally(requireNonNull(ended.failure()));
    }
    if (callback != null) {
      callback.accept(this);
    }
  }

  private boolean is(Predicate<Result> test) {
    return completion.isDone()
        && !completion.isCompletedExceptionally()
        && test.test(completion.join());
  }
}
