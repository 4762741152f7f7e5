/**
 * A credit card application, with children (ACCA) and in sequence (SCCA). Delays stand for slow
 * back ends.
 */
@NullMarked
package dev.offshoot.samples.card;

import org.jspecify.annotations.NullMarked;
