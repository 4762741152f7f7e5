/** The Java client of Offshoot's REST API. Begin at {@link dev.offshoot.client.OffshootClient}. */
@NullMarked
package dev.offshoot.client;

import org.jspecify.annotations.NullMarked;
