package dev.offshoot.harness;

import java.net.Authenticator;
import java.net.PasswordAuthentication;
import java.util.UUID;
import java.util.stream.Collectors;
import org.jboss.arquillian.container.spi.client.deployment.DeploymentScenario;
import org.jboss.arquillian.container.spi.event.DeployManagedDeployments;
import org.jboss.arquillian.container.spi.event.StartContainer;
import org.jboss.arquillian.container.spi.event.UnDeployManagedDeployments;
import org.jboss.arquillian.container.test.impl.client.deployment.event.GenerateDeployment;
import org.jboss.arquillian.core.api.InstanceProducer;
import org.jboss.arquillian.core.api.annotation.Inject;
import org.jboss.arquillian.core.api.annotation.Observes;
import org.jboss.arquillian.core.spi.EventContext;
import org.jboss.arquillian.core.spi.LoadableExtension;
import org.jboss.arquillian.test.spi.annotation.ClassScoped;
import org.jspecify.annotations.Nullable;

/** Gives Arquillian a server from the shipped configuration, and deploys to it only once. */
public final class ManagedLiberty implements LoadableExtension {
  @Override
  public void register(ExtensionBuilder builder) {
    // The adapter looks for its server by name among all of the machine's JVMs.
    ServerDirectory directory =
        new ServerDirectory(
            LibertyServer.plan()
                .name("arquillian-" + UUID.randomUUID())
                .xml("<featureManager><feature>localConnector-1.0</feature></featureManager>")
                .xml("<applicationMonitor dropinsEnabled='true'/>"));
    Disk.write(
        directory.config.resolve("server.xml"),
        Disk.read(directory.config.resolve("server.xml")).replaceAll("<webApplication .*/>", ""));
    Disk.write(
        directory.config.resolve("server.env"),
        directory.environment.entrySet().stream()
            .map(variable -> variable + "\n")
            .collect(Collectors.joining()));
    // Read by arquillian.xml.
    System.setProperty("liberty.home", Checkout.LIBERTY.toString());
    System.setProperty("liberty.user", directory.user.toString());
    System.setProperty("liberty.name", directory.name);
    System.setProperty("liberty.port", Integer.toString(directory.httpPort));
    signIn(directory.httpPort);
    builder.observer(OneDeployment.class);
  }

  private static void signIn(int port) {
    Authenticator.setDefault(
        new Authenticator() {
          @Override
          protected @Nullable PasswordAuthentication getPasswordAuthentication() {
            return getRequestingPort() == port
                ? new PasswordAuthentication("admin", User.ADMIN.password().toCharArray())
                : null;
          }
        });
  }

  /** Lets the first test class deploy, and hands its deployment to the others. */
  public static final class OneDeployment {
    @Inject @ClassScoped private InstanceProducer<DeploymentScenario> scenario;
    private @Nullable DeploymentScenario first;
    private boolean deployed;

    public void generate(@Observes EventContext<GenerateDeployment> event) {
      if (first == null) {
        event.proceed();
        first = scenario.get();
      } else {
        scenario.set(first);
      }
    }

    public void deploy(@Observes EventContext<DeployManagedDeployments> event) {
      if (!deployed) {
        event.proceed();
        deployed = true;
      }
    }

    /** Not proceeding keeps the deployment for the next class. */
    public void keep(@Observes EventContext<UnDeployManagedDeployments> event) {}

    public void bindToThisJvm(@Observes EventContext<StartContainer> event) {
      var before = ProcessHandle.current().children().collect(Collectors.toSet());
      event.proceed();
      ProcessHandle.current().children().filter(p -> !before.contains(p)).forEach(Processes::bind);
    }
  }
}
