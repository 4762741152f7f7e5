/** The public API of Offshoot: programs, tasks, channels and children. */
@NullMarked
package dev.offshoot;

import org.jspecify.annotations.NullMarked;
