/** Puts what users typed into messages. */
@NullMarked
package dev.offshoot.internal.text;

import org.jspecify.annotations.NullMarked;
