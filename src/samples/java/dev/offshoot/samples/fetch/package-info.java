/**
 * The ways to fetch a child: by token, any, with a timeout, without waiting, and from a linked
 * program.
 */
@NullMarked
package dev.offshoot.samples.fetch;

import org.jspecify.annotations.NullMarked;
