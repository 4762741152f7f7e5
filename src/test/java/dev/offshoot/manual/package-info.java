/** Holds the manual's examples, and the API's Javadoc, to the code. */
@NullMarked
package dev.offshoot.manual;

import org.jspecify.annotations.NullMarked;
