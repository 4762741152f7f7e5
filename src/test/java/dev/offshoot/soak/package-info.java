/**
 * The soak: seeded work and faults on three real servers, and a checker that uses none of the
 * product's code.
 */
@NullMarked
package dev.offshoot.soak;

import org.jspecify.annotations.NullMarked;
