package dev.offshoot.manual;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.source.util.Trees;
import java.io.File;
import java.io.IOException;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.Modifier;
import org.junit.jupiter.api.Test;

/** The build's lint checks the markup and references of Javadoc; this checks that there is some. */
class JavadocTest {
  @Test
  void everyPublicTypeAndMemberOfTheApiHasJavadoc() throws IOException {
    File[] sources =
        Stream.of("", "client", "testing")
            .map(part -> new File("src/main/java/dev/offshoot", part))
            .flatMap(directory -> Stream.of(directory.listFiles(File::isFile)))
            .toArray(File[]::new);
    Javac javac = new Javac(Javac.FILES.getJavaFileObjects(sources));
    Trees trees = Trees.instance(javac.task);
    Stream.Builder<Element> types = Stream.builder();
    javac.task.analyze().forEach(types);

    assertThat(types.build().flatMap(JavadocTest::exposed))
        .hasSizeGreaterThan(100)
        .filteredOn(element -> javac.task.getElements().getDocComment(element) == null)
        .filteredOn(element -> isWritten(element, trees) && !speaksForItself(element))
        .extracting(element -> element.getEnclosingElement() + "." + element)
        .isEmpty();
  }

  private static Stream<Element> exposed(Element element) {
    return element.getModifiers().contains(Modifier.PUBLIC)
        ? Stream.concat(
            Stream.of(element),
            element.getEnclosedElements().stream().flatMap(JavadocTest::exposed))
        : Stream.empty();
  }

  /** The compiler adds members of its own to records and enums. */
  private static boolean isWritten(Element element, Trees trees) {
    return trees.getTree(element) != null
        && !(element.getKind() == ElementKind.CONSTRUCTOR
            && element.getEnclosingElement().getKind() == ElementKind.RECORD);
  }

  private static boolean speaksForItself(Element element) {
    return element.getKind() == ElementKind.ENUM_CONSTANT
        || element.getAnnotation(Override.class) != null;
  }
}
