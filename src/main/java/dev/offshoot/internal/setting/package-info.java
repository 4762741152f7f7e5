/** Typed settings, and the snapshot of their values. */
@NullMarked
package dev.offshoot.internal.setting;

import org.jspecify.annotations.NullMarked;
