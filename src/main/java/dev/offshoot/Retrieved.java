package dev.offshoot;

import java.util.Optional;

/**
 * The result of a RETRIEVE.
 *
 * @param condition NORMAL; NOTFND if the START passed nothing; ENDDATA if what it passed is used up
 *     or no START began the task
 * @param data what {@link Start#from} passed
 * @param rtransid what {@link Start#rtransid} passed
 * @param rtermid what {@link Start#rtermid} passed
 * @param queue what {@link Start#queue} passed
 */
public record Retrieved(
    Condition condition,
    Optional<Data> data,
    Optional<String> rtransid,
    Optional<String> rtermid,
    Optional<String> queue) {

  /** Returns an empty result. */
  public static Retrieved nothing(Condition condition) {
    return new Retrieved(
        condition, Optional.empty(), Optional.empty(), Optional.empty(), Optional.empty());
  }

  /** Returns whether the condition is NORMAL. */
  public boolean isNormal() {
    return condition == Condition.NORMAL;
  }

  /**
   * Returns the data as {@link Data#as} reads it.
   *
   * @throws OffshootException NOTFND or ENDDATA if there is none
   */
  public <T> T as(Class<T> type) {
    return data.orElseThrow(this::missing).as(type);
  }

  /** Returns the data as text, or throws as {@link #as} does. */
  public String text() {
    return as(String.class);
  }

  private OffshootException missing() {
    return condition == Condition.ENDDATA
        ? new OffshootException(
            condition, 0, "No START data is left. A started task can retrieve it once.")
        : new OffshootException(
            Condition.NOTFND, 0, "The START passed no data. Give it some with from().");
  }
}
