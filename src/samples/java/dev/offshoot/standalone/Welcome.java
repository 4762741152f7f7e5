package dev.offshoot.standalone;

import jakarta.annotation.Priority;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.context.Initialized;
import jakarta.enterprise.event.Observes;
import java.io.IOException;
import java.nio.file.Path;
import org.eclipse.microprofile.config.Config;

/** Prepares the data directory at start, then says where the server is and how to sign in. */
@ApplicationScoped
class Welcome {
  void greet(
      @Observes @Priority(0) @Initialized(ApplicationScoped.class) Object started, Config config)
      throws IOException {
    DataDirectory data = new DataDirectory(Path.of(config.getValue("offshoot.data", String.class)));
    data.prepare();
    String address =
        "http://localhost:" + config.getValue("OFFSHOOT_HTTP_PORT", String.class) + "/offshoot/";
    System.out.println("Offshoot is at " + address + " and its API at " + address + "api");
    System.out.println("Sign in as admin, with the password in " + passwordSource(data));
    System.out.println("Add users in " + data.usersFile());
  }

  private static String passwordSource(DataDirectory data) {
    String chosen = System.getenv("OFFSHOOT_ADMIN_PASSWORD");
    if (chosen == null) {
      return data.adminPasswordFile().toString();
    }
    if (chosen.isBlank()) {
      throw new IllegalArgumentException(
          "OFFSHOOT_ADMIN_PASSWORD is empty. Give it a value, or unset it to use the password in "
              + data.adminPasswordFile());
    }
    return "OFFSHOOT_ADMIN_PASSWORD";
  }
}
