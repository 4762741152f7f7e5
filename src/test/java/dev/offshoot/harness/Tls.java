package dev.offshoot.harness;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;

/** TLS towards a test server. */
public final class Tls {
  private Tls() {}

  /** Trusts the certificate that the server generated, and no other. */
  public static SSLContext trusting(LibertyServer server)
      throws IOException, GeneralSecurityException {
    Path security = server.dataDirectory().resolve("security");
    char[] secret = Files.readString(security.resolve("tls-password")).strip().toCharArray();
    TrustManagerFactory trust = TrustManagerFactory.getInstance("PKIX");
    trust.init(KeyStore.getInstance(security.resolve("tls.p12").toFile(), secret));
    SSLContext tls = SSLContext.getInstance("TLS");
    tls.init(null, trust.getTrustManagers(), null);
    return tls;
  }
}
