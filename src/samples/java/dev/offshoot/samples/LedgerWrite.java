package dev.offshoot.samples;

import dev.offshoot.Data;
import dev.offshoot.Program;
import dev.offshoot.Task;
import dev.offshoot.Transid;
import jakarta.inject.Inject;
import java.sql.SQLException;

/** Adds one ledger row that holds the START's data. It commits with the entry's removal: once. */
@Transid("LEDG")
public class LedgerWrite implements Program {
  private final Ledger ledger;

  @Inject
  LedgerWrite(Ledger ledger) {
    this.ledger = ledger;
  }

  @Override
  public void run(Task task) throws SQLException {
    ledger.add(task.retrieve().data().map(Data::text).orElse(""));
  }
}
