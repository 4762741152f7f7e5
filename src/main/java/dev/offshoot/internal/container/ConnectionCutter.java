package dev.offshoot.internal.container;

import jakarta.transaction.SystemException;
import jakarta.transaction.Transaction;
import jakarta.transaction.TransactionManager;
import java.util.logging.Level;
import java.util.logging.Logger;

/**
 * Frees a purged task from a statement that ignores interrupts, as PostgreSQL's do. The engine does
 * not hold a program's connections, so it has Liberty time the transaction out, which aborts them.
 */
final class ConnectionCutter {
  private static final Logger LOG = Logger.getLogger(ConnectionCutter.class.getName());

  private final TransactionManager manager;

  ConnectionCutter() {
    try {
      manager =
          (TransactionManager)
              Class.forName("com.ibm.tx.jta.TransactionManagerFactory")
                  .getMethod("getTransactionManager")
                  .invoke(null);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("Offshoot needs Liberty's transaction manager.", e);
    }
  }

  Runnable forCurrentTransaction() throws SystemException {
    Transaction transaction = manager.getTransaction();
    return () -> {
      try {
        transaction
            .getClass()
            .getMethod("timeoutTransaction", boolean.class)
            .invoke(transaction, true);
      } catch (ReflectiveOperationException e) {
        LOG.log(Level.WARNING, "The connections of a purged task could not be cut.", e);
      }
    };
  }
}
