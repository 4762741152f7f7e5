/** Someone else's application, which has the module jar among its libraries. */
@NullMarked
package dev.offshoot.embedded.shop;

import org.jspecify.annotations.NullMarked;
