package dev.offshoot;

/** The order of day, month and year in FORMATTIME's DATE and FULLDATE: CICS's DATFORM. */
public enum DateForm {
  /** Day, month, year. */
  DDMMYY,
  /** Month, day, year. */
  MMDDYY,
  /** Year, month, day. */
  YYMMDD
}
