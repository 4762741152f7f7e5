package dev.offshoot.bench.queue;

import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.stream.IntStream;
import javax.sql.DataSource;
import org.jobrunr.jobs.lambdas.JobRequest;
import org.jobrunr.jobs.lambdas.JobRequestHandler;
import org.jobrunr.jobs.mappers.JobMapper;
import org.jobrunr.scheduling.JobRequestScheduler;
import org.jobrunr.server.BackgroundJobServer;
import org.jobrunr.server.BackgroundJobServerConfiguration;
import org.jobrunr.server.JobActivator;
import org.jobrunr.storage.StorageProvider;
import org.jobrunr.storage.sql.postgres.PostgresStorageProvider;
import org.jobrunr.utils.mapper.JsonMapper;
import org.jobrunr.utils.mapper.jackson.JacksonJsonMapper;

/** JobRunr with job requests, which spare it reading lambdas, at the shortest poll it allows. */
public final class JobRunrPeer implements Contender {
  /** One task. */
  public record Request(int number) implements JobRequest {
    @Override
    public Class<Handler> getJobRequestHandler() {
      return Handler.class;
    }
  }

  /** Runs one task. */
  public record Handler(DataSource source, Tally tally) implements JobRequestHandler<Request> {
    @Override
    public void run(Request request) {
      tally.run(request.number(), source);
    }
  }

  private final StorageProvider storage;
  private final JobRequestScheduler scheduler;
  private final BackgroundJobServer server;

  JobRunrPeer(DataSource source, Tally tally) throws SQLException {
    JsonMapper json = new JacksonJsonMapper();
    storage = new PostgresStorageProvider(source);
    storage.setJobMapper(new JobMapper(json));
    Sql.execute(source, "TRUNCATE jobrunr_jobs, jobrunr_backgroundjobservers");
    scheduler = new JobRequestScheduler(storage);
    Handler handler = new Handler(source, tally);
    JobActivator activator =
        new JobActivator() {
          @Override
          public <T> T activateJob(Class<T> type) {
            return type.cast(handler);
          }
        };
    server =
        new BackgroundJobServer(
            storage,
            json,
            activator,
            BackgroundJobServerConfiguration.usingStandardBackgroundJobServerConfiguration()
                .andWorkerCount(Tally.WORKERS)
                .andPollInterval(Duration.ofSeconds(5)));
  }

  @Override
  public void backlog(int count) {
    scheduler.enqueue(IntStream.range(0, count).mapToObj(Request::new));
    server.start();
  }

  @Override
  public void idle() {
    server.start();
  }

  @Override
  public void schedule(int number, Instant due) {
    scheduler.schedule(due, new Request(number));
  }

  @Override
  public String unfinished() {
    return "SELECT 1 FROM jobrunr_jobs WHERE state IN ('SCHEDULED', 'ENQUEUED', 'PROCESSING')";
  }

  @Override
  public void close() {
    server.stop();
    storage.close();
  }
}
