package dev.offshoot.internal.rest;

import dev.offshoot.internal.connection.CompletionEvent;
import dev.offshoot.internal.connection.EventLog;
import jakarta.ws.rs.sse.Sse;
import jakarta.ws.rs.sse.SseEventSink;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;

/** Sends a connection's events as server-sent events. Between writes it holds no thread. */
final class EventStream {
  /**
   * A comment this often keeps proxies from closing the stream, and finds a client that is gone.
   */
  private static final Duration KEEP_ALIVE = Duration.ofSeconds(20);

  private static final long RECONNECT_MILLIS = 100;

  private final EventLog.Reader reader;
  private final Sse sse;
  private final SseEventSink sink;

  EventStream(EventLog.Reader reader, Sse sse, SseEventSink sink) {
    this.reader = reader;
    this.sse = sse;
    this.sink = sink;
  }

  void open() {
    follow(
        sink.send(sse.newEventBuilder().comment("open").reconnectDelay(RECONNECT_MILLIS).build()),
        false);
  }

  /**
   * Takes the next page only once the last is written, so a client that stalls piles nothing up.
   */
  @SuppressWarnings(
      "FutureReturnValueIgnored") // A failure closes the stream, and the client resumes.
  private void follow(CompletionStage<?> written, boolean last) {
    if (last) {
      written.whenComplete((done, failure) -> sink.close());
      return;
    }
    written
        .thenCompose(done -> reader.next(KEEP_ALIVE))
        .thenAccept(this::send)
        .whenComplete(
            (sent, failure) -> {
              if (failure != null) {
                sink.close();
              }
            });
  }

  private void send(EventLog.Page page) {
    CompletionStage<?> written = CompletableFuture.completedFuture(page);
    for (CompletionEvent event : page.events()) {
      written =
          written.thenCompose(
              done ->
                  sink.send(
                      sse.newEventBuilder()
                          .id(Long.toString(event.sequence()))
                          .data(EventJson.event(event).toString())
                          .build()));
    }
    if (page.events().isEmpty() && !page.last()) {
      written = sink.send(sse.newEventBuilder().comment("idle").build());
    }
    follow(written, page.last());
  }
}
