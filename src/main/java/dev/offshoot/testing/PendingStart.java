package dev.offshoot.testing;

import dev.offshoot.Retrieved;
import dev.offshoot.StoredEntry;

/**
 * A START that waits in a {@link TestRegion}.
 *
 * @param entry its transaction, REQID, due time, lane and node
 * @param retrieved what its task will retrieve
 */
public record PendingStart(StoredEntry entry, Retrieved retrieved) {}
