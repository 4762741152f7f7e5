package dev.offshoot.internal.store;

import static org.assertj.core.api.Assertions.assertThat;

import db.callback.HostCallback;
import dev.offshoot.harness.MemoryDatabase;
import org.flywaydb.core.Flyway;
import org.junit.jupiter.api.Test;

class MigrationsTest {
  @Test
  void theApplicationsCallbacksRunOnlyForItsOwnMigrations() {
    int before = HostCallback.CALLS.get();

    MemoryDatabase.named("migrations").engine();
    assertThat(HostCallback.CALLS).hasValue(before);

    Flyway.configure().dataSource("jdbc:hsqldb:mem:host", "SA", "").load().migrate();
    assertThat(HostCallback.CALLS).hasValueGreaterThan(before);
  }
}
