package dev.offshoot.manual;

import dev.offshoot.harness.Disk;
import java.io.File;
import java.nio.file.Path;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A fenced block of a Markdown page. */
public record Block(Path page, long line, String language, String text) {
  private static final Pattern FENCED =
      Pattern.compile("^```(\\w*)\n(.*?)^```$", Pattern.MULTILINE | Pattern.DOTALL);

  public static Stream<Block> in(Path page) {
    String text = Disk.read(page);
    return FENCED
        .matcher(text)
        .results()
        .map(
            block ->
                new Block(
                    page,
                    text.substring(0, block.start(2)).lines().count(),
                    block.group(1),
                    block.group(2)));
  }

  static Stream<Block> all(String language) {
    return pages().flatMap(Block::in).filter(block -> block.language.equals(language));
  }

  static Stream<Path> pages() {
    return Stream.of(".", "docs", "examples/shop")
        .flatMap(directory -> Stream.of(new File(directory).listFiles()))
        .map(File::toPath)
        .filter(file -> file.toString().endsWith(".md"))
        .sorted();
  }

  @Override
  public String toString() {
    return page + ":" + line;
  }
}
