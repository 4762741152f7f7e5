package dev.offshoot.client;

import jakarta.json.JsonObject;

/** The server refused a call. The subclass is the kind of refusal, and the message its cause. */
public class ProblemException extends ClientException {
  private static final long serialVersionUID = 1L;

  private final int status;
  private final transient JsonObject problem;

  private ProblemException(int status, JsonObject problem) {
    super(
        problem.getString("detail", "The server answered with HTTP status " + status + "."), null);
    this.status = status;
    this.problem = problem;
  }

  static ProblemException of(int status, JsonObject problem) {
    return switch (problem.getString("reason", "")) {
      case "connection-unknown", "connection-closed" -> new ConnectionLost(status, problem);
      case "requests-outstanding" -> new RequestsOutstanding(status, problem);
      default ->
          switch (status) {
            case 400, 413, 422 -> new Invalid(status, problem);
            case 401, 403 -> new Denied(status, problem);
            case 404 -> new NotFound(status, problem);
            case 409 -> new Conflict(status, problem);
            case 429, 503 -> new Busy(status, problem);
            default -> new ProblemException(status, problem);
          };
    };
  }

  /** Makes the refusal that the server would give, where the client can already tell. */
  static ProblemException local(int status, String reason, int resp2, String detail) {
    return of(
        status,
        Wire.object().add("reason", reason).add("resp2", resp2).add("detail", detail).build());
  }

  /** Returns the HTTP status. */
  public int status() {
    return status;
  }

  /** Returns the CICS condition, such as {@code TRANSIDERR}, or the empty string. */
  public String condition() {
    return problem.getString("condition", "");
  }

  /** Returns the condition's RESP number, or 0. */
  public int resp() {
    return problem.getInt("resp", 0);
  }

  /** Returns the detail within the condition, or 0. */
  public int resp2() {
    return problem.getInt("resp2", 0);
  }

  /**
   * Returns the whole RFC 9457 problem, which for a Process has {@code line} and {@code column}.
   */
  public JsonObject problem() {
    return problem;
  }

  /** The input breaks a rule or a size limit. */
  public static final class Invalid extends ProblemException {
    private static final long serialVersionUID = 1L;

    private Invalid(int status, JsonObject problem) {
      super(status, problem);
    }
  }

  /** The sign-in failed, the user lacks a role, or the connect procedure refused. */
  public static final class Denied extends ProblemException {
    private static final long serialVersionUID = 1L;

    private Denied(int status, JsonObject problem) {
      super(status, problem);
    }
  }

  /** There is no such transaction, node or entry. */
  public static final class NotFound extends ProblemException {
    private static final long serialVersionUID = 1L;

    private NotFound(int status, JsonObject problem) {
      super(status, problem);
    }
  }

  /** The call conflicts with how things stand, such as a REQID that is pending. */
  public static final class Conflict extends ProblemException {
    private static final long serialVersionUID = 1L;

    private Conflict(int status, JsonObject problem) {
      super(status, problem);
    }
  }

  /** A limit is reached, or the server is stopping. The same call may succeed later. */
  public static final class Busy extends ProblemException {
    private static final long serialVersionUID = 1L;

    private Busy(int status, JsonObject problem) {
      super(status, problem);
    }
  }

  /** The connection is closed or unknown to the server, so the request did not run. */
  public static final class ConnectionLost extends ProblemException {
    private static final long serialVersionUID = 1L;

    private ConnectionLost(int status, JsonObject problem) {
      super(status, problem);
    }
  }

  /**
   * Error 9004, which is its {@link #resp2}: a synchronous request while others are outstanding.
   */
  public static final class RequestsOutstanding extends ProblemException {
    private static final long serialVersionUID = 1L;

    private RequestsOutstanding(int status, JsonObject problem) {
      super(status, problem);
    }
  }
}
