package dev.offshoot;

/**
 * What a recurring schedule does about the times that passed while no server was up, or while its
 * previous run was still going.
 */
public enum Missed {
  /** One run catches up, standing for the latest of the missed times. The default. */
  ONCE,
  /** Every missed time gets its run, oldest first. */
  ALL,
  /** None does. A time counts as missed once it is a minute old, or the next one has come. */
  SKIP
}
