package dev.offshoot.internal.store;

import dev.offshoot.Condition;
import dev.offshoot.OffshootException;
import dev.offshoot.internal.container.Shared;
import dev.offshoot.internal.setting.Setting;
import dev.offshoot.internal.setting.Settings;
import jakarta.enterprise.context.Dependent;
import jakarta.enterprise.inject.Produces;
import javax.naming.InitialContext;
import javax.naming.NamingException;
import javax.sql.DataSource;

/** Makes the one {@link Database} from the data sources that the settings name. */
@Dependent
class DatabaseLookup {
  @Produces
  @Shared
  Database database(Settings settings, Transactions transactions) {
    return new Database(
        () ->
            new Database.Pools(
                lookUp(settings, StoreSettings.DATASOURCE),
                lookUp(settings, StoreSettings.ENGINE_DATASOURCE),
                settings.get(StoreSettings.MIGRATE)),
        transactions::active);
  }

  // The names come only from the server's own configuration.
  @SuppressWarnings("BanJNDI")
  private static DataSource lookUp(Settings settings, Setting<String> setting) {
    String name = settings.get(setting);
    try {
      return InitialContext.doLookup(name);
    } catch (NamingException e) {
      throw new OffshootException(
          Condition.RESUNAVAIL,
          0,
          "The server has no data source %s. Define it, or name another in %s."
              .formatted(name, setting),
          e);
    }
  }
}
