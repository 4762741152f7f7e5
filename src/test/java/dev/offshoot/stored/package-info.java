/** What earlier schema versions stored, opened with the current code. */
@NullMarked
package dev.offshoot.stored;

import org.jspecify.annotations.NullMarked;
