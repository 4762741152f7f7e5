package dev.offshoot.internal.queue;

import dev.offshoot.Issuer;
import dev.offshoot.internal.store.Claim;
import dev.offshoot.internal.store.NewEntry;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** An issuer in an entry's columns: a name, and roles one to a line. Nobody is null. */
final class Issuers {
  /** A first line among the roles: no server that had the transaction has checked them yet. */
  private static final String UNCHECKED = "?\n";

  private Issuers() {}

  static String unchecked(@Nullable String roles) {
    return UNCHECKED + Objects.toString(roles, "");
  }

  static boolean isUnchecked(Claim claim) {
    return claim.roles() != null && claim.roles().startsWith(UNCHECKED);
  }

  static void record(Issuer issuer, NewEntry entry) {
    entry.issuer = issuer.name().isEmpty() ? null : issuer.name();
    entry.roles = issuer.roles().isEmpty() ? null : String.join("\n", issuer.roles());
  }

  static Issuer of(Claim claim) {
    String name = claim.entry().issuer();
    String roles = claim.roles();
    if (name == null && roles == null) {
      return Issuer.NOBODY;
    }
    return new Issuer(
        Objects.toString(name, ""),
        roles == null
            ? Set.of()
            : Set.copyOf(roles.lines().skip(isUnchecked(claim) ? 1 : 0).toList()));
  }
}
