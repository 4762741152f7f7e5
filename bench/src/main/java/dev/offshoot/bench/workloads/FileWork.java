package dev.offshoot.bench.workloads;

import static java.util.Objects.requireNonNull;

import dev.offshoot.Program;
import dev.offshoot.Task;
import dev.offshoot.Transid;
import jakarta.annotation.Resource;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.transaction.Transactional;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import javax.sql.DataSource;

/** The business transaction of one file, which both sides run: read it, and insert one row. */
@ApplicationScoped
public class FileWork {
  static final String TRANSID = "BENCH-FILE";
  static final int WORKERS = 20;

  @Resource(lookup = "jdbc/offshoot")
  private DataSource shared;

  private final BlockingQueue<Long> beginnings = new LinkedBlockingQueue<>();

  @Transid(TRANSID)
  public static class Reader implements Program {
    @Inject private FileWork work;

    @Override
    public void run(Task task) throws Exception {
      long began = System.nanoTime();
      work.insert(task.file().orElseThrow().text());
      work.began(began);
    }
  }

  /** Reports, once a file's row is written, when the work on it began. */
  public void began(long nanos) {
    beginnings.add(nanos);
  }

  /** Waits for work on a file to begin, and returns when it did. */
  public long nextBeginning() throws InterruptedException {
    return requireNonNull(beginnings.poll(1, TimeUnit.MINUTES), "No file was processed.");
  }

  public void insert(String content) throws SQLException {
    update("INSERT INTO bench_file (content) VALUES (?)", content);
  }

  /** Camel's guard against a second run: false if this file has been processed before. */
  public boolean claim(String key) throws SQLException {
    return update("INSERT INTO bench_file_seen (file) VALUES (?) ON CONFLICT DO NOTHING", key) == 1;
  }

  /** Throws unless each of so many files has exactly one row, and then forgets them. */
  @Transactional
  public void checkAndReset(int files) throws SQLException {
    try (Connection connection = shared.getConnection();
        Statement statement = connection.createStatement()) {
      ResultSet row =
          statement.executeQuery("SELECT count(*), count(DISTINCT content) FROM bench_file");
      if (!row.next() || row.getInt(1) != files || row.getInt(2) != files) {
        throw new IllegalStateException(files + " files left " + row.getInt(1) + " rows.");
      }
      statement.execute("TRUNCATE bench_file, bench_file_seen");
    }
    beginnings.clear();
  }

  private int update(String sql, String value) throws SQLException {
    try (Connection connection = shared.getConnection();
        PreparedStatement statement = connection.prepareStatement(sql)) {
      statement.setString(1, value);
      return statement.executeUpdate();
    }
  }
}
