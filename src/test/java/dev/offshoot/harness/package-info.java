/** Real Liberty servers and PostgreSQL clusters for tests and benchmarks. */
@NullMarked
package dev.offshoot.harness;

import org.jspecify.annotations.NullMarked;
