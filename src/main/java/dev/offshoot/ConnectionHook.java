package dev.offshoot;

/**
 * Procedures that run around client connections and their requests. Every CDI bean of this type
 * takes part, in rising order of its {@code @Priority}; the closing halves run in reverse. One
 * instance serves all connections, unless the bean is request scoped. Each procedure runs in a
 * request scope, as the user who connected.
 */
public interface ConnectionHook {
  /**
   * Runs as a task, in a unit of work, before the client is told that it is connected. Throwing
   * refuses the client, who sees the message of an {@link OffshootException}. It does not run for a
   * state-free connection.
   */
  default void connect(ClientConnection connection) throws Exception {}

  /**
   * Runs as a task, in a unit of work, after the last request of a connection that was closed, quit
   * or left idle, or whose server is stopping. Only a stateless client waits for it. It does not
   * run for a state-free connection.
   */
  default void disconnect(ClientConnection connection) throws Exception {}

  /**
   * Runs before each request of a stateless or state-free connection, on its thread and outside its
   * unit of work. Throwing fails the request, whose program then does not run.
   */
  default void activate(ClientConnection connection) throws Exception {}

  /**
   * Runs after each request that {@link #activate} let through, once it has committed or rolled
   * back and before its reply. Throwing is logged, and does not change the reply. A connection that
   * closes while it is bound runs it just before {@link #disconnect}.
   */
  default void deactivate(ClientConnection connection) throws Exception {}
}
