package dev.offshoot.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.ws.rs.client.Client;
import jakarta.ws.rs.client.ClientBuilder;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Sets up an {@link OffshootClient}. It needs a password or a bearer token. Not thread-safe. */
public final class OffshootClientBuilder {
  private static final Pattern LOOPBACK = Pattern.compile("(?i)localhost|127(\\.\\d+){3}|\\[::1]");
  private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(10);

  private final URI api;
  private final ClientBuilder http = newHttp();
  private @Nullable Supplier<String> authorization;
  private Duration timeout = Duration.ofMinutes(1);
  private Duration retryTime = Duration.ofMinutes(1);
  private int maxOutstanding = 100_000;
  private boolean plainHttp;

  OffshootClientBuilder(String address) {
    api = URI.create(address.strip().replaceFirst("/+$", ""));
    if (api.getHost() == null
        || api.getUserInfo() != null
        || !String.valueOf(api.getScheme()).matches("https?")) {
      throw new IllegalArgumentException(
          "Give the API's address with no user in it, such as https://localhost:9443/offshoot/api.");
    }
  }

  /** Signs in with HTTP Basic. */
  public OffshootClientBuilder password(String user, String password) {
    String header = "Basic " + Wire.base64((user + ":" + password).getBytes(UTF_8));
    authorization = () -> header;
    return this;
  }

  /** Signs in with a token. The supplier is asked at every call, so it can renew the token. */
  public OffshootClientBuilder bearerToken(Supplier<String> token) {
    authorization = () -> "Bearer " + token.get();
    return this;
  }

  /** Trusts the certificates in a PKCS #12 or JKS file, in place of the JVM's. */
  public OffshootClientBuilder truststore(Path file, String password) {
    try {
      http.trustStore(KeyStore.getInstance(file.toFile(), password.toCharArray()));
      return this;
    } catch (IOException | GeneralSecurityException e) {
      throw new IllegalArgumentException(
          "Truststore " + file + " cannot be read: " + e.getMessage(), e);
    }
  }

  /** Sets how long one call may take, a synchronous request included. The default is a minute. */
  public OffshootClientBuilder timeout(Duration limit) {
    if (limit.isNegative() || limit.isZero()) {
      throw new IllegalArgumentException("The timeout must be above zero, and is " + limit + ".");
    }
    timeout = limit;
    return this;
  }

  /**
   * Sets how long a read or a keyed call is tried again after it fails. The default is a minute.
   */
  public OffshootClientBuilder retryFor(Duration limit) {
    retryTime = limit;
    return this;
  }

  /** Sets the most outstanding requests of one connection. The default is 100,000. */
  public OffshootClientBuilder maxOutstanding(int requests) {
    maxOutstanding = requests;
    return this;
  }

  /** Allows {@code http:} to another machine, which shows the password or token to the network. */
  public OffshootClientBuilder allowPlainHttp() {
    plainHttp = true;
    return this;
  }

  /** Adjusts the JAX-RS client underneath, for a proxy, a client certificate or a filter. */
  public OffshootClientBuilder customize(Consumer<ClientBuilder> change) {
    change.accept(http);
    return this;
  }

  /** Makes the client. It contacts the server only at its first call. */
  public OffshootClient build() {
    if (authorization == null) {
      throw new IllegalStateException(
          "Every call needs a sign-in. Give a password or a bearer token.");
    }
    if (api.getScheme().equals("http")
        && !plainHttp
        && !LOOPBACK.matcher(api.getHost()).matches()) {
      throw new IllegalStateException(
          "Plain HTTP would show the sign-in to the network on its way to "
              + api.getHost()
              + ". Use https, or call allowPlainHttp().");
    }
    Client client = http.build();
    return new OffshootClient(
        new Transport(client, api.toString(), authorization, timeout, retryTime), maxOutstanding);
  }

  /**
   * Jersey's default connector is HttpURLConnection, which silently sends a POST a second time when
   * the first gets no answer. Other implementations ignore these properties.
   */
  private static ClientBuilder newHttp() {
    return ClientBuilder.newBuilder()
        .connectTimeout(CONNECT_TIMEOUT.toSeconds(), TimeUnit.SECONDS)
        .property(
            "jersey.config.client.connector.provider",
            "org.glassfish.jersey.jnh.connector.JavaNetHttpConnectorProvider")
        .property("jersey.config.jnh.client.disableCookies", true)
        .property("jersey.config.client.followRedirects", false);
  }
}
