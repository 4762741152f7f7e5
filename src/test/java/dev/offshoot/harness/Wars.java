package dev.offshoot.harness;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jboss.shrinkwrap.api.GenericArchive;
import org.jboss.shrinkwrap.api.ShrinkWrap;
import org.jboss.shrinkwrap.api.importer.ExplodedImporter;
import org.jboss.shrinkwrap.api.spec.WebArchive;

/** Assembles WARs from what the build compiled, with no need to package first. */
public final class Wars {
  private static final String CLASSES = "WEB-INF/classes";

  private Wars() {}

  /** The standalone WAR, as shipped. */
  public static WebArchive product() {
    WebArchive war = ShrinkWrap.create(WebArchive.class, "offshoot.war");
    add(war, Checkout.ROOT.resolve("src/main/webapp"), "/");
    add(war, Checkout.TARGET.resolve("classes"), CLASSES);
    return war.addAsLibraries(Checkout.libraries().toArray(File[]::new));
  }

  /** The product, the package {@code dev.offshoot.fixtures} and {@code test/resources/fixtures}. */
  public static WebArchive withFixtures() {
    WebArchive war = product();
    Path tests = Checkout.TARGET.resolve("test-classes");
    add(war, tests.resolve("dev/offshoot/fixtures"), CLASSES + "/dev/offshoot/fixtures");
    add(war, tests.resolve("fixtures"), CLASSES);
    return war;
  }

  private static void add(WebArchive war, Path directory, String path) {
    if (Files.exists(directory)) {
      war.merge(
          ShrinkWrap.create(ExplodedImporter.class)
              .importDirectory(directory.toFile())
              .as(GenericArchive.class),
          path);
    }
  }
}
