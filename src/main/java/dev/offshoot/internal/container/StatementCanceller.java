package dev.offshoot.internal.container;

import jakarta.transaction.SystemException;
import jakarta.transaction.Transaction;
import jakarta.transaction.TransactionManager;
import java.lang.reflect.Field;
import java.sql.Connection;
import java.util.List;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.Stream;

/**
 * Frees a purged task from a PostgreSQL statement, which ignores interrupts. Programs get their
 * connections from Liberty, and no API lists those of a transaction, so this follows Liberty's own
 * fields to them. If a release renames one, a purge takes effect when the statement returns.
 */
final class StatementCanceller {
  private static final Logger LOG = Logger.getLogger(StatementCanceller.class.getName());

  private final TransactionManager manager;

  StatementCanceller() {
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
        for (Object resource :
            List.copyOf((List<?>) call(call(transaction, "getResources"), "getResourceObjects"))) {
          cancel(call(resource, "XAResource"));
        }
      } catch (ReflectiveOperationException | RuntimeException e) {
        LOG.log(Level.FINE, "The statement of a purged task could not be cancelled.", e);
      }
    };
  }

  private static void cancel(Object enlisted) throws ReflectiveOperationException {
    if (field(field(field(enlisted, "mcWrapper"), "mc"), "sqlConn") instanceof Connection connection
        && Stream.of(connection.getClass().getMethods())
            .anyMatch(method -> method.getName().equals("cancelQuery"))) {
      connection.getClass().getMethod("cancelQuery").invoke(connection);
    }
  }

  private static Object call(Object target, String method) throws ReflectiveOperationException {
    return target.getClass().getMethod(method).invoke(target);
  }

  private static Object field(Object target, String name) throws ReflectiveOperationException {
    for (Class<?> type = target.getClass(); type != null; type = type.getSuperclass()) {
      for (Field field : type.getDeclaredFields()) {
        if (field.getName().equals(name)) {
          field.setAccessible(true);
          return field.get(target);
        }
      }
    }
    throw new NoSuchFieldException(name + " in " + target.getClass());
  }
}
