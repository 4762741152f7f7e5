package dev.offshoot.bench.queue;

import com.github.kagkarlsson.scheduler.Scheduler;
import com.github.kagkarlsson.scheduler.task.TaskInstance;
import com.github.kagkarlsson.scheduler.task.helper.OneTimeTask;
import com.github.kagkarlsson.scheduler.task.helper.Tasks;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.stream.IntStream;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** db-scheduler with the lock-and-fetch polling that its manual gives for high throughput. */
final class DbScheduler implements Issuer {
  private final OneTimeTask<byte[]> task;
  private final byte @Nullable [] payload;
  private final Scheduler scheduler;

  DbScheduler(DataSource source, Tally tally) throws SQLException {
    payload = tally.payload().length == 0 ? null : tally.payload();
    Sql.execute(
        source,
        """
        DROP TABLE IF EXISTS scheduled_tasks;
        CREATE TABLE scheduled_tasks (
          task_name TEXT, task_instance TEXT, task_data BYTEA, version BIGINT NOT NULL,
          execution_time TIMESTAMPTZ NOT NULL, picked BOOLEAN NOT NULL, picked_by TEXT,
          last_heartbeat TIMESTAMPTZ, last_success TIMESTAMPTZ, last_failure TIMESTAMPTZ,
          consecutive_failures INT, PRIMARY KEY (task_name, task_instance));
        CREATE INDEX ON scheduled_tasks (execution_time);
        CREATE INDEX ON scheduled_tasks (last_heartbeat)
        """);
    task =
        Tasks.oneTime("bench", byte[].class)
            .execute(
                (instance, context) -> {
                  if (payload != null && instance.getData().length != payload.length) {
                    throw new IllegalStateException("Task " + instance.getId() + " lost its data.");
                  }
                  tally.run(Integer.parseInt(instance.getId()), source);
                });
    scheduler =
        Scheduler.create(source, task)
            .threads(Tally.WORKERS)
            .pollUsingLockAndFetch(4.0, 20.0)
            .pollingInterval(Duration.ofMillis(100))
            .enableImmediateExecution()
            .build();
  }

  @Override
  public void backlog(int count) {
    scheduleAll(0, count, Instant.now());
    scheduler.start();
  }

  @Override
  public void idle() {
    scheduler.start();
  }

  @Override
  public void schedule(int number, Instant due) {
    scheduler.scheduleIfNotExists(task.instance(Integer.toString(number), payload), due);
  }

  @Override
  public void scheduleAll(int from, int to, Instant due) {
    scheduler.scheduleBatch(
        IntStream.range(from, to)
            .<TaskInstance<?>>mapToObj(n -> task.instance(Integer.toString(n), payload))
            .toList(),
        due);
  }

  @Override
  public String table() {
    return "scheduled_tasks";
  }

  @Override
  public String unfinished() {
    return "SELECT 1 FROM scheduled_tasks";
  }

  @Override
  public void close() {
    scheduler.stop();
  }
}
