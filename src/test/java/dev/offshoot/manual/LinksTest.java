package dev.offshoot.manual;

import static org.assertj.core.api.Assertions.assertThat;

import dev.offshoot.harness.Disk;
import java.nio.file.Path;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class LinksTest {
  private static final Pattern LINK = Pattern.compile("]\\(([^)#:]*)(?:#([^)]+))?\\)");

  @ParameterizedTest
  @MethodSource("dev.offshoot.manual.Block#pages")
  void everyLinkLeadsToAFileAndItsHeading(Path page) {
    for (MatchResult link : LINK.matcher(Disk.read(page)).results().toList()) {
      Path target = link.group(1).isEmpty() ? page : page.resolveSibling(link.group(1));

      assertThat(target).as("a link in %s", page).exists();
      if (link.group(2) != null) {
        assertThat(anchors(target)).as("%s, for %s", target, page).contains(link.group(2));
      }
    }
  }

  private static Stream<String> anchors(Path page) {
    return Disk.read(page)
        .lines()
        .filter(line -> line.startsWith("#"))
        .map(line -> line.toLowerCase(Locale.ROOT).replaceAll("[^\\w -]", "").strip())
        .map(words -> words.replace(' ', '-'));
  }
}
