/** The REST API: thin views of the operations. */
@NullMarked
package dev.offshoot.internal.rest;

import org.jspecify.annotations.NullMarked;
