package dev.offshoot.bench.queue;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Instant;
import java.util.Date;
import java.util.Properties;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.sql.DataSource;
import org.quartz.Job;
import org.quartz.JobBuilder;
import org.quartz.JobDetail;
import org.quartz.Scheduler;
import org.quartz.SchedulerException;
import org.quartz.Trigger;
import org.quartz.TriggerBuilder;
import org.quartz.impl.StdSchedulerFactory;
import org.quartz.utils.ConnectionProvider;
import org.quartz.utils.DBConnectionManager;

/** Quartz with its JDBC store, taking triggers in batches, with one trigger for each task. */
final class QuartzPeer implements Contender {
  private record Pool(DataSource source) implements ConnectionProvider {
    @Override
    public Connection getConnection() throws SQLException {
      return source.getConnection();
    }

    @Override
    public void initialize() {}

    @Override
    public void shutdown() {}
  }

  private final Scheduler scheduler;
  private final JobDetail job =
      JobBuilder.newJob(Job.class).withIdentity("bench").storeDurably().build();

  QuartzPeer(DataSource source, Tally tally) throws IOException, SQLException, SchedulerException {
    try (InputStream tables =
        Job.class.getResourceAsStream("impl/jdbcjobstore/tables_postgres.sql")) {
      Sql.execute(source, new String(tables.readAllBytes(), StandardCharsets.UTF_8));
    }
    DBConnectionManager.getInstance().addConnectionProvider("bench", new Pool(source));
    Properties settings = new Properties();
    String workers = Integer.toString(Tally.WORKERS);
    settings.put("org.quartz.threadPool.threadCount", workers);
    settings.put("org.quartz.scheduler.batchTriggerAcquisitionMaxCount", workers);
    settings.put("org.quartz.jobStore.class", "org.quartz.impl.jdbcjobstore.JobStoreTX");
    settings.put(
        "org.quartz.jobStore.driverDelegateClass",
        "org.quartz.impl.jdbcjobstore.PostgreSQLDelegate");
    settings.put("org.quartz.jobStore.dataSource", "bench");
    settings.put("org.quartz.jobStore.acquireTriggersWithinLock", "true");
    settings.put("org.quartz.jobStore.misfireThreshold", "3600000");
    scheduler = new StdSchedulerFactory(settings).getScheduler();
    scheduler.setJobFactory(
        (fired, owner) ->
            context ->
                tally.run(Integer.parseInt(context.getTrigger().getKey().getName()), source));
    scheduler.addJob(job, true);
  }

  @Override
  public void backlog(int count) throws SchedulerException {
    Instant now = Instant.now();
    scheduler.scheduleJob(
        job,
        IntStream.range(0, count).mapToObj(n -> trigger(n, now)).collect(Collectors.toSet()),
        true);
    scheduler.start();
  }

  @Override
  public void idle() throws SchedulerException {
    scheduler.start();
  }

  @Override
  public void schedule(int number, Instant due) throws SchedulerException {
    scheduler.scheduleJob(trigger(number, due));
  }

  @Override
  public String unfinished() {
    return "SELECT 1 FROM qrtz_triggers";
  }

  @Override
  public void close() {
    try {
      scheduler.shutdown(true);
    } catch (SchedulerException e) {
      throw new IllegalStateException("Quartz did not stop", e);
    }
  }

  private Trigger trigger(int number, Instant due) {
    return TriggerBuilder.newTrigger()
        .forJob(job)
        .withIdentity(Integer.toString(number))
        .startAt(Date.from(due))
        .build();
  }
}
