package dev.offshoot.samples;

import dev.offshoot.Data;
import dev.offshoot.Program;
import dev.offshoot.Task;
import dev.offshoot.Transid;
import dev.offshoot.WatchedFile;
import jakarta.inject.Inject;
import java.io.IOException;
import java.sql.SQLException;
import java.util.Optional;

/**
 * Adds one ledger row that holds the START's data, or its watched file's text. It commits with the
 * entry's removal: once.
 */
@Transid("LEDG")
public class LedgerWrite implements Program {
  private final Ledger ledger;

  @Inject
  LedgerWrite(Ledger ledger) {
    this.ledger = ledger;
  }

  @Override
  public void run(Task task) throws IOException, SQLException {
    Optional<WatchedFile> file = task.file();
    ledger.add(
        file.isPresent() ? file.get().text() : task.retrieve().data().map(Data::text).orElse(""));
  }
}
