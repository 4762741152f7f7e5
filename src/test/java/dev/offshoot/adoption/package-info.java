/** What a newcomer does with a fresh clone of the last commit, by the manual's own commands. */
@NullMarked
package dev.offshoot.adoption;

import org.jspecify.annotations.NullMarked;
