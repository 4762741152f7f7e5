/** The task engine in plain Java: programs, admission, units of work, children and link levels. */
@NullMarked
package dev.offshoot.internal.task;

import org.jspecify.annotations.NullMarked;
