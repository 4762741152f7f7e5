/** A web banking home page, gathered by children. Delays stand for slow back ends. */
@NullMarked
package dev.offshoot.samples.bank;

import org.jspecify.annotations.NullMarked;
