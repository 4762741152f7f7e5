package dev.offshoot.bench.queue;

import jakarta.annotation.Resource;
import jakarta.ejb.Stateless;
import jakarta.ejb.Timeout;
import jakarta.ejb.Timer;
import jakarta.ejb.TimerConfig;
import jakarta.ejb.TimerService;
import java.time.Instant;
import java.util.Date;
import javax.sql.DataSource;

/** Makes the timers, and is called by them. */
@Stateless
public class TimerBean {
  @Resource private TimerService timers;
  @Resource private DataSource source;

  public void create(int from, int to, Instant due) {
    for (int number = from; number < to; number++) {
      timers.createSingleActionTimer(Date.from(due), new TimerConfig(number, true));
    }
  }

  @Timeout
  public void expire(Timer timer) {
    Tally.current.run((Integer) timer.getInfo(), source);
  }
}
