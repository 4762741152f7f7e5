package dev.offshoot.internal.store;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One named text of a {@link SqlFile}, turned into JDBC statements for one database.
 *
 * <p>{@code :name} is a parameter, {@code IN (:names[])} takes a collection, and {@code :now} is
 * the database's clock. A line that ends in {@code -- if name} counts only when that parameter is
 * set. A semicolon at the end of a line separates statements that run as one.
 */
final class SqlTemplate {
  static final String NOW = "now";

  private static final String IF = " -- if ";
  private static final String POSTGRESQL_NOW =
      "(date_part('epoch', statement_timestamp()) * 1000000)::bigint";
  private static final Pattern PARAMETER =
      Pattern.compile("'[^']*'|(NOT )?IN \\(:(\\w+)\\[]\\)|(?<!:):(\\w+)");

  /** A statement as JDBC takes it, with the name of each question mark. */
  record Statement(String sql, List<String> parameters) {}

  private final String name;
  private final List<String> lines;
  private final Dialect dialect;
  private final List<String> conditions;
  private final Map<Long, List<Statement>> byConditionsMet = new ConcurrentHashMap<>();

  SqlTemplate(String name, List<String> lines, Dialect dialect) {
    this.name = name;
    this.lines = lines;
    this.dialect = dialect;
    this.conditions =
        lines.stream().map(SqlTemplate::condition).filter(c -> !c.isEmpty()).distinct().toList();
  }

  String name() {
    return name;
  }

  List<Statement> statements(Predicate<String> isSet) {
    long met = 0;
    for (String condition : conditions) {
      met = met << 1 | (isSet.test(condition) ? 1 : 0);
    }
    return byConditionsMet.computeIfAbsent(met, absent -> render(isSet));
  }

  private List<Statement> render(Predicate<String> isSet) {
    String text =
        lines.stream()
            .filter(line -> !line.contains(IF) || isSet.test(condition(line)))
            .map(line -> line.contains(IF) ? line.substring(0, line.indexOf(IF)) : line)
            .collect(Collectors.joining("\n", "", "\n"));
    // PostgreSQL's driver sends several statements in one round trip; HSQLDB takes one at a time.
    Stream<String> parts =
        dialect == Dialect.POSTGRESQL ? Stream.of(text) : Stream.of(text.split(";\n"));
    return parts.map(this::statement).toList();
  }

  private Statement statement(String text) {
    List<String> parameters = new ArrayList<>();
    String sql = PARAMETER.matcher(text).replaceAll(match -> placeholder(match, parameters));
    return new Statement(sql.strip(), List.copyOf(parameters));
  }

  private String placeholder(MatchResult match, List<String> parameters) {
    boolean postgresql = dialect == Dialect.POSTGRESQL;
    if (match.group(2) != null) {
      parameters.add(match.group(2));
      if (match.group(1) != null) {
        return postgresql ? "<> ALL (?)" : "NOT IN (UNNEST(?))";
      }
      return postgresql ? "= ANY (?)" : "IN (UNNEST(?))";
    }
    if (match.group(3) == null) {
      return "$0";
    }
    boolean now = match.group(3).equals(NOW);
    if (now && postgresql) {
      return POSTGRESQL_NOW;
    }
    parameters.add(match.group(3));
    return now ? "CAST(? AS BIGINT)" : "?";
  }

  private static String condition(String line) {
    int at = line.indexOf(IF);
    return at < 0 ? "" : line.substring(at + IF.length());
  }
}
