package dev.offshoot.harness;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;
import org.openqa.selenium.By;
import org.openqa.selenium.WebDriverException;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.remote.RemoteWebDriver;

/** The headless Chromium that is on the PATH. Elements are named by CSS selectors. */
public final class Browser implements AutoCloseable {
  private final Process chromedriver;
  private final RemoteWebDriver driver;

  public Browser() throws IOException {
    ChromeOptions options =
        new ChromeOptions()
            .setBinary(installed("chromium", "chromium"))
            .addArguments(
                "--headless",
                "--window-size=1360,900",
                "--disable-gpu",
                "--disable-quic",
                "--disable-dev-shm-usage",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                // Chromium then ends with its driver.
                "--remote-debugging-pipe");
    if (System.getProperty("user.name").equals("root")) {
      options.addArguments("--no-sandbox");
    }
    options.setCapability("goog:loggingPrefs", Map.of("browser", "SEVERE"));
    int port = Ports.free();
    chromedriver =
        Processes.startBound(
            new ProcessBuilder(installed("chromedriver", "chromium-driver"), "--port=" + port)
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.DISCARD));
    String address = "http://127.0.0.1:" + port;
    soon().ignoreExceptions().until(() -> new Http(address).get("/status").status() == 200);
    driver = new RemoteWebDriver(URI.create(address).toURL(), options, false);
  }

  public RemoteWebDriver driver() {
    return driver;
  }

  public void open(String url) {
    driver.get(url);
  }

  /** Waits for the element to show. */
  public WebElement find(String selector) {
    return soon()
        .until(() -> driver.findElement(By.cssSelector(selector)), WebElement::isDisplayed);
  }

  public List<WebElement> all(String selector) {
    return driver.findElements(By.cssSelector(selector));
  }

  /** Waits for a button or link with this text inside the element, and clicks it. */
  public void click(String selector, String label) {
    By control = By.xpath(".//*[self::button or self::a][normalize-space()='" + label + "']");
    soon()
        .untilAsserted(
            () -> driver.findElement(By.cssSelector(selector)).findElement(control).click());
  }

  public void type(String selector, CharSequence... keys) {
    WebElement field = find(selector);
    field.clear();
    field.sendKeys(keys);
  }

  public void awaitText(String selector, String... texts) {
    soon()
        .untilAsserted(
            () ->
                assertThat(driver.findElement(By.cssSelector(selector)).getText()).contains(texts));
  }

  public void awaitNone(String selector) {
    soon().untilAsserted(() -> assertThat(all(selector)).isEmpty());
  }

  /** Returns the script errors and policy violations since the last call. */
  public List<String> errors() {
    return driver.manage().logs().get("browser").getAll().stream()
        .map(LogEntry::getMessage)
        .filter(message -> !message.contains("the server responded with a status of 4"))
        .toList();
  }

  @Override
  public void close() {
    try {
      driver.quit();
    } finally {
      chromedriver.destroy();
    }
  }

  private static ConditionFactory soon() {
    return Awaitility.await()
        .atMost(Duration.ofMinutes(1))
        .pollDelay(Duration.ZERO)
        .ignoreExceptionsInstanceOf(WebDriverException.class);
  }

  private static String installed(String program, String debianPackage) {
    Optional<Path> found =
        Stream.of(System.getenv("PATH").split(java.io.File.pathSeparator, -1))
            .map(directory -> Path.of(directory, program))
            .filter(Files::isExecutable)
            .findFirst();
    Installed.require(found.isPresent(), debianPackage);
    return found.orElseThrow().toString();
  }
}
