package dev.offshoot;

/** A DELAY that is being put together: {@code task.delay().at(noon).reqid("NAP").await()}. */
public interface Delay extends Timed<Delay> {
  /** How a DELAY ended. None of these is a mistake. */
  enum Result {
    /** The time came. */
    ELAPSED(Condition.NORMAL, 0),
    /** The time to wait until had already passed, so there was no wait. */
    EXPIRED(Condition.EXPIRED, 0),
    /** A CANCEL of its REQID ended it early. */
    CANCELLED(Condition.NORMAL, 23);

    private final Condition condition;
    private final int resp2;

    Result(Condition condition, int resp2) {
      this.condition = condition;
      this.resp2 = resp2;
    }

    /** Returns the CICS condition. */
    public Condition condition() {
      return condition;
    }

    /** Returns the detail within the condition. */
    public int resp2() {
      return resp2;
    }
  }

  /** Names the wait, so that {@link Offshoot#cancel} on any server ends it, at once. */
  Delay reqid(String reqid);

  /**
   * Waits, keeping the task's place, unit of work and locks. For more than a few seconds, START a
   * task instead.
   */
  Result await();
}
