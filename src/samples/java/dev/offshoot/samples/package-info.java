/** Sample programs, which use only the public API. */
@NullMarked
package dev.offshoot.samples;

import org.jspecify.annotations.NullMarked;
