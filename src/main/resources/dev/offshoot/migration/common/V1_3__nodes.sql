-- What is known of each node. Its row is also the lock under which its entries are parked and released.
CREATE TABLE offshoot_node (
  name         VARCHAR(64) PRIMARY KEY,
  last_contact BIGINT,
  last_failure BIGINT,
  -- Null while the node is up.
  error        VARCHAR(2048),
  -- Whether the failure came from work in progress, so that a mere contact does not disprove it.
  reported     BOOLEAN DEFAULT FALSE NOT NULL,
  -- The entry that retries, the due time that it first had, and how often it has failed.
  probe        BIGINT,
  probe_due    BIGINT,
  failures     INTEGER DEFAULT 0 NOT NULL
);
