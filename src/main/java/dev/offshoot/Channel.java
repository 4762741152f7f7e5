package dev.offshoot;

import java.util.List;
import java.util.Optional;

/**
 * Named containers of data, passed to and from a task.
 *
 * <p>Names of channels and containers have 1 to 16 letters, digits or {@code $@#/%&?!:"=¬,;<>.-_|}.
 * Case counts, and blanks on the right do not. A channel lives until the program that made or
 * fetched it returns; after that its methods throw CHANNELERR 2. Rollback does not touch it. It is
 * not thread-safe, and need not be, since each child gets a copy.
 */
public interface Channel {
  /** The name of the channel that every link level of a task sees. */
  String TRANSACTION = "DFHTRANSACTION";

  /** Returns the channel's name. */
  String name();

  /**
   * Creates or replaces a container. Text keeps the code page of the container's first write.
   *
   * @param value anything that {@link Data#of} takes
   * @throws OffshootException CONTAINERERR 18 for a bad name, INVREQ 33 for a change between bytes
   *     and text, LENGERR if the channel would pass its size limit
   */
  Channel put(String container, Object value);

  /** Adds bytes or text to the end of a container, or creates it. Throws as {@link #put} does. */
  Channel append(String container, Object value);

  /** Returns a container's data, if there is such a container. */
  Optional<Data> find(String container);

  /**
   * Returns a container's data.
   *
   * @throws OffshootException CONTAINERERR 10 if there is no such container
   */
  Data get(String container);

  /** Returns a container's data as an object. See {@link Data#as}. */
  <T> T get(String container, Class<T> type);

  /** Returns a container's data as text. */
  default String text(String container) {
    return get(container, String.class);
  }

  /** Returns a container's bytes, unconverted. */
  default byte[] bytes(String container) {
    return get(container).bytes();
  }

  /** Moves a container to a channel, which may be this one, and replaces any of the new name. */
  Channel move(String container, Channel target, String newName);

  /**
   * Deletes a container.
   *
   * @throws OffshootException CONTAINERERR 10 if there is no such container
   */
  Channel delete(String container);

  /** Returns the containers' names as they are now, oldest first. */
  List<String> containers();

  /**
   * Deletes the whole channel.
   *
   * @throws OffshootException CHANNELERR 4 for the current channel, 5 for DFHTRANSACTION, 6 for one
   *     that another link level owns
   */
  void discard();
}
