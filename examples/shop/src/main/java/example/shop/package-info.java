/** A small shop: a page that runs children, and orders that a START ships. */
@NullMarked
package example.shop;

import org.jspecify.annotations.NullMarked;
