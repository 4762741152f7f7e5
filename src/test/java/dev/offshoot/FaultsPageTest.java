package dev.offshoot;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class FaultsPageTest {
  private static final Pattern TEST =
      Pattern.compile("`(\\w+(?:IT|Test|Suite|Behaviour))(?:\\.(\\w+))?`");

  @Test
  void everyTestThatThePageNamesExists() throws IOException {
    List<Path> sources;
    try (Stream<Path> tree = Files.walk(Path.of("src/test/java"))) {
      sources = tree.toList();
    }
    List<MatchResult> named =
        TEST.matcher(Files.readString(Path.of("docs/faults.md"))).results().toList();

    assertThat(named).isNotEmpty();
    for (MatchResult test : named) {
      String declaration = test.group(2) == null ? "@Test" : "void " + test.group(2) + "(";
      assertThat(sources)
          .as(test.group())
          .filteredOn(source -> source.endsWith(test.group(1) + ".java"))
          .anySatisfy(source -> assertThat(source).content().contains(declaration));
    }
  }
}
