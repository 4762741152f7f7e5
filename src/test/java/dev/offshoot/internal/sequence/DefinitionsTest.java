package dev.offshoot.internal.sequence;

import static org.assertj.core.api.Assertions.assertThat;
import static dev.offshoot.harness.StatedLimit.limit;
import static dev.offshoot.harness.StatedLimit.letters;
import org.junit.jupiter.api.Test;

class DefinitionsTest {
  @Test
  void aNameHasItsStatedLength() {
    limit("Name of a sequence").isKeptBy("true", n -> assertThat(Definitions.isName(letters(n))).isTrue());
  }
}
