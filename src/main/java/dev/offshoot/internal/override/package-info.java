/** Settings that were edited through the console or REST, and are kept in the database. */
@NullMarked
package dev.offshoot.internal.override;

import org.jspecify.annotations.NullMarked;
