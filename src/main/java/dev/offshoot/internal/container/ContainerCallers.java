package dev.offshoot.internal.container;

import com.ibm.websphere.security.WSSecurityException;
import com.ibm.websphere.security.auth.WSSubject;
import dev.offshoot.Issuer;
import dev.offshoot.internal.setting.Settings;
import dev.offshoot.internal.task.Caller;
import dev.offshoot.internal.task.Callers;
import dev.offshoot.internal.task.Programs;
import dev.offshoot.internal.task.Role;
import jakarta.inject.Inject;
import jakarta.security.enterprise.SecurityContext;
import java.security.Principal;
import java.time.Duration;
import java.util.concurrent.Executor;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.security.auth.Subject;
import org.jspecify.annotations.Nullable;

/** Callers as Liberty's security and context services know them. */
@Shared
class ContainerCallers implements Callers {
  private static final long ROLES_REUSED_NANOS = Duration.ofSeconds(1).toNanos();

  private final SecurityContext security;
  private final ManagedServices services;
  private final Programs programs;
  private final Captured nobody;

  /** Asking the container about each role costs more than the rest of a START in bulk. */
  private volatile @Nullable Lately lately;

  private record Lately(Captured identity, Issuer issuer, long atNanos) {}

  @Inject
  ContainerCallers(
      SecurityContext security, ManagedServices services, Programs programs, Settings settings) {
    this.security = security;
    this.services = services;
    this.programs = programs;
    this.nobody = Captured.now(services);
    // A transaction may now demand a role that was not asked about.
    settings.watch(() -> lately = null);
  }

  @Override
  public Caller current() {
    Principal principal = security.getCallerPrincipal();
    return new SignedIn(principal == null ? "" : principal.getName(), Captured.now(services));
  }

  @Override
  public Caller issuing() {
    Lately known = lately;
    long now = System.nanoTime();
    if (known == null
        || now - known.atNanos() > ROLES_REUSED_NANOS
        || !known.identity().isCurrent()) {
      known = new Lately(Captured.now(services), current().issuer(), now);
      lately = known;
    }
    return recorded(known.issuer());
  }

  @Override
  public Caller recorded(Issuer issuer) {
    return new Recorded(issuer, nobody);
  }

  /** A thread's context, and the subjects by which to tell that a thread still has its identity. */
  private record Captured(Executor context, @Nullable Subject caller, @Nullable Subject runAs) {
    static Captured now(ManagedServices services) {
      try {
        return new Captured(
            services.captureContext(), WSSubject.getCallerSubject(), WSSubject.getRunAsSubject());
      } catch (WSSecurityException e) {
        throw new IllegalStateException("The caller's identity cannot be read.", e);
      }
    }

    @SuppressWarnings("ReferenceEquality") // Subject.equals compares every credential, under locks.
    boolean isCurrent() {
      try {
        return WSSubject.getCallerSubject() == caller && WSSubject.getRunAsSubject() == runAs;
      } catch (WSSecurityException e) {
        return false;
      }
    }
  }

  private abstract static class CapturedCaller implements Caller {
    private final String name;
    private final Captured captured;

    CapturedCaller(String name, Captured captured) {
      this.name = name;
      this.captured = captured;
    }

    @Override
    public String name() {
      return name;
    }

    @Override
    public Executor context() {
      return captured.context();
    }

    @Override
    public boolean isCurrent() {
      return captured.isCurrent();
    }
  }

  private final class SignedIn extends CapturedCaller {
    private volatile @Nullable Issuer issuer;

    SignedIn(String name, Captured captured) {
      super(name, captured);
    }

    @Override
    public boolean hasRole(String role) {
      return !name().isEmpty() && security.isCallerInRole(role);
    }

    @Override
    public Issuer issuer() {
      Issuer known = issuer;
      if (known == null) {
        // The container cannot list a user's roles, so ask about each one that could matter.
        Stream<String> own = Stream.of(Role.values()).map(Role::toString);
        Stream<String> demanded =
            programs.all().stream().flatMap(each -> each.policy().roles().stream());
        known =
            new Issuer(
                name(),
                Stream.concat(own, demanded)
                    .distinct()
                    .filter(this::hasRole)
                    .collect(Collectors.toSet()));
        issuer = known;
      }
      return known;
    }
  }

  private static final class Recorded extends CapturedCaller {
    private final Issuer issuer;

    Recorded(Issuer issuer, Captured nobody) {
      super(issuer.name(), nobody);
      this.issuer = issuer;
    }

    @Override
    public boolean hasRole(String role) {
      return issuer.roles().contains(role);
    }

    @Override
    public Issuer issuer() {
      return issuer;
    }
  }
}
