package dev.offshoot;

import java.time.Instant;

/**
 * An entry that a START has stored.
 *
 * @param id the entry's id, which is also its task's
 * @param reqid the name by which to cancel it
 * @param due when it is due, by the database's clock
 */
public record Started(long id, String reqid, Instant due) {}
