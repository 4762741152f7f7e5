package dev.offshoot.internal.process.language;

/** A Process that cannot be run as written. The message never holds a password. */
public final class ProcessRefusal extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final int line;
  private final int column;

  ProcessRefusal(int line, int column, String reason) {
    super("Line " + line + ", column " + column + ": " + reason);
    this.line = line;
    this.column = column;
  }

  public Position position() {
    return new Position(line, column);
  }
}
