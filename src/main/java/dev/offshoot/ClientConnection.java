package dev.offshoot;

import java.util.Optional;

/**
 * The connection that a remote client sent the current request on. Inject it into a program or a
 * bean that one calls. A {@link ConnectionHook} is given it.
 *
 * <p>Every method but {@link #isPresent} throws INVREQ 200 in a task that came from no connection,
 * such as a child, a START or a durable request.
 */
public interface ClientConnection {
  /** How a connection runs its requests, and how long its context lives. */
  enum Mode {
    /** One at a time. The context outlives the connection, and passes to its user's next one. */
    STATE_AWARE,
    /** One at a time. The context lives as long as the connection. */
    STATE_RESET,
    /** One at a time. The context is cleared after each request, unless the connection is bound. */
    STATELESS,
    /** In parallel. Each request has a context of its own. */
    STATE_FREE
  }

  /** Says whether the current task came from a connection. */
  boolean isPresent();

  /** Returns the connection's id. */
  String id();

  /** Returns the connection's mode. */
  Mode mode();

  /** Returns the name of the user who connected. */
  String user();

  /** Returns the text that the client gave when it connected, which may be empty. */
  String info();

  /** Returns a value from the context. */
  Optional<Data> find(String name);

  /**
   * Keeps a value in the context. A rollback does not undo this.
   *
   * @param value anything that {@link Data#of} takes
   * @throws OffshootException LENGERR if the context would pass its size limit, or the server's
   *     connections their memory limit
   */
  void put(String name, Object value);

  /** Removes a value from the context, if it is there. */
  void remove(String name);

  /**
   * Keeps a stateless connection's context, and its activation, from one request to the next until
   * a request calls {@link #unbind}.
   *
   * @throws OffshootException INVREQ in any other mode
   */
  void bind();

  /** Lets a bound connection be deactivated and cleared when this request ends. */
  void unbind();

  /**
   * Closes the connection when this request ends (QUIT). The request itself commits and answers as
   * usual, and the connection's other requests are cancelled.
   */
  void quit();
}
