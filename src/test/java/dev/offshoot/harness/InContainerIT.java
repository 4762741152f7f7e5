package dev.offshoot.harness;

import static org.assertj.core.api.Assertions.assertThat;

import jakarta.inject.Inject;
import jakarta.security.enterprise.SecurityContext;
import org.junit.jupiter.api.Test;

class InContainerIT extends InContainer {
  @Inject SecurityContext security;

  @Test
  void testsRunInsideLibertyAsAdmin() {
    assertThat(System.getProperty("wlp.install.dir")).isNotNull();
    assertThat(security.getCallerPrincipal().getName()).isEqualTo("admin");
    assertThat(security.isCallerInRole("admin")).isTrue();
  }
}
