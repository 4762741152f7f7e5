package dev.offshoot.standalone;

import jakarta.enterprise.context.ApplicationScoped;
import org.eclipse.microprofile.config.ConfigProvider;
import org.eclipse.microprofile.health.HealthCheck;
import org.eclipse.microprofile.health.HealthCheckResponse;
import org.eclipse.microprofile.health.Readiness;

/** At the first start, Liberty reads the generated secrets a moment after it opens its port. */
@Readiness
@ApplicationScoped
class SignInReady implements HealthCheck {
  @Override
  public HealthCheckResponse call() {
    boolean read = ConfigProvider.getConfig().getConfigValue("secrets.read").getValue() != null;
    return HealthCheckResponse.named("sign-in").status(read).build();
  }
}
