/** The database: migrations, named SQL from files, and the tables of the stored queue. */
@NullMarked
package dev.offshoot.internal.store;

import org.jspecify.annotations.NullMarked;
