/** One class for each workload. Any {@code Workload} here is found, and named after its class. */
@NullMarked
package dev.offshoot.bench.workloads;

import org.jspecify.annotations.NullMarked;
