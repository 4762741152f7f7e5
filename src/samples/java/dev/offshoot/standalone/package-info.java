/** What only the standalone server needs: its data directory, first password and greeting. */
@NullMarked
package dev.offshoot.standalone;

import org.jspecify.annotations.NullMarked;
