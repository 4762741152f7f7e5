package dev.offshoot.harness;

import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.util.stream.Stream;
import org.assertj.core.api.Assertions;
import org.awaitility.Awaitility;
import org.hamcrest.Matcher;
import org.jboss.arquillian.container.test.api.Deployment;
import org.jboss.arquillian.junit5.ArquillianExtension;
import org.jboss.shrinkwrap.api.spec.WebArchive;
import org.junit.jupiter.api.extension.ExtendWith;

/**
 * The base of tests that run inside Liberty, in a request signed in as {@code admin}, and can
 * inject any bean. One deployment holds the product, the fixtures and all such tests.
 */
@ExtendWith(ArquillianExtension.class)
public abstract class InContainer {
  @Deployment
  public static WebArchive deployment() {
    return Assembly.war();
  }

  /** Apart, so that the server never needs the classes that build its WAR. */
  private static final class Assembly {
    static WebArchive war() {
      WebArchive war = Wars.withFixtures().addClass(InContainer.class);
      new ClassFileImporter()
          .importPath(Checkout.TARGET.resolve("test-classes")).stream()
              .filter(type -> type.isTopLevelClass() && type.isAssignableTo(InContainer.class))
              .forEach(type -> war.addClass(type.reflect()));
      Stream.of(Assertions.class, Awaitility.class, Matcher.class)
          .forEach(library -> war.addAsLibrary(Checkout.jarOf(library).toFile()));
      return war;
    }
  }
}
