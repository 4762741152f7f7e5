/** Channels and their containers, and which link level sees them. */
@NullMarked
package dev.offshoot.internal.channel;

import org.jspecify.annotations.NullMarked;
