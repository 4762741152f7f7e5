/** Runs workloads in real Liberty servers, beside their peers, and reports the figures. */
@NullMarked
package dev.offshoot.bench;

import org.jspecify.annotations.NullMarked;
