package dev.offshoot.bench.queue;

import java.time.Instant;

/**
 * Liberty's persistent EJB timers. A write commits with the timer's removal, so it is exactly once.
 * They run on the server's shared pool, whose size Liberty chooses.
 */
public record PersistentTimers(TimerBean bean) implements Contender {
  /** What a server needs for them. */
  public static final String SERVER_XML =
      """
      <featureManager><feature>enterpriseBeansPersistentTimer-4.0</feature></featureManager>
      <ejbContainer><timerService lateTimerThreshold="0"/></ejbContainer>
      """;

  @Override
  public void backlog(int count) {
    bean.create(0, count, Instant.now());
  }

  @Override
  public void schedule(int number, Instant due) {
    bean.create(number, number + 1, due);
  }

  @Override
  public String unfinished() {
    return "SELECT 1 FROM wlptask";
  }
}
