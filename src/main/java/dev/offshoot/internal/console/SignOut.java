package dev.offshoot.internal.console;

import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import java.lang.management.ManagementFactory;
import java.util.logging.Level;
import java.util.logging.Logger;
import javax.management.JMException;
import javax.management.ObjectName;

/**
 * Ends a sign-in. Liberty revokes its token, but may still have that cached under the password, and
 * would give it to the user's next sign-ins. Its cache can only be emptied as a whole.
 */
final class SignOut {
  private static final Logger LOG = Logger.getLogger(SignOut.class.getName());
  private static final String CACHE =
      "WebSphere:service=com.ibm.websphere.security.authentication.cache.DeleteAuthCache";

  private SignOut() {}

  static void of(HttpServletRequest request) throws ServletException {
    request.logout();
    try {
      ManagementFactory.getPlatformMBeanServer()
          .invoke(new ObjectName(CACHE), "removeAllEntries", new Object[0], new String[0]);
    } catch (JMException e) {
      LOG.log(Level.WARNING, "The cache of sign-ins could not be emptied.", e);
    }
  }
}
