package dev.offshoot;

/** The CICS conditions that Offshoot reports, each with its RESP number. */
public enum Condition {
  /** The command did what was asked. */
  NORMAL(0, ""),
  /** The server has no room for more work. Trying again later may succeed. */
  NOSTART(10, "AEIJ"),
  /** The terminal is unknown, or the task has none. */
  TERMIDERR(11, "AEIK"),
  /** Nothing matches. */
  NOTFND(13, "AEIM"),
  /** The request breaks a rule. */
  INVREQ(16, "AEIP"),
  /** The request conflicts with what is stored, such as a REQID that is already pending. */
  IOERR(17, "AEIQ"),
  /** The data is over a limit. */
  LENGERR(22, "AEIV"),
  /** The program of a LINK is not defined, or is disabled. */
  PGMIDERR(27, "AEI0"),
  /** The transaction is not defined. */
  TRANSIDERR(28, "AEI1"),
  /** The data is used up. */
  ENDDATA(29, "AEI2"),
  /** The time had already passed. */
  EXPIRED(31, "AEI4"),
  /** The node is not defined. */
  SYSIDERR(53, "AEYQ"),
  /** The node cannot be reached. */
  SESSIONERR(58, "AEYV"),
  /** The caller lacks a role. */
  NOTAUTH(70, "AEY7"),
  /** The unit of work could not commit, and was rolled back. */
  ROLLEDBACK(82, "AEXJ"),
  /** The transaction is disabled. */
  DISABLED(84, "AEXL"),
  /** No such task is on this server. */
  TASKIDERR(91, "AEXX"),
  /** The container is missing or badly named. */
  CONTAINERERR(110, "AEZJ"),
  /** The child is still running. */
  NOTFINISHED(113, "AEZM"),
  /** The database is down, or the server is stopping. Trying again later may succeed. */
  RESUNAVAIL(121, "AEZU"),
  /** The channel is missing, badly named or cannot be deleted. */
  CHANNELERR(122, "AEZV"),
  /** The text cannot be converted to or from a code page. */
  CCSIDERR(123, "AEZW");

  private final int resp;
  private final String abcode;

  Condition(int resp, String abcode) {
    this.resp = resp;
    this.abcode = abcode;
  }

  /** Returns the RESP number. */
  public int resp() {
    return resp;
  }

  /** Returns the abend code of a task that leaves this condition unhandled. */
  public String abcode() {
    return abcode;
  }
}
