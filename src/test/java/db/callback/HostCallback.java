package db.callback;

import java.util.concurrent.atomic.AtomicInteger;
import org.flywaydb.core.api.callback.BaseCallback;
import org.flywaydb.core.api.callback.Context;
import org.flywaydb.core.api.callback.Event;

/** An application's own Flyway callback, in the package where Flyway finds it unasked. */
public class HostCallback extends BaseCallback {
  public static final AtomicInteger CALLS = new AtomicInteger();

  @Override
  public void handle(Event event, Context context) {
    CALLS.incrementAndGet();
  }
}
