-- A source that a copy has begun to deliver and has yet to archive. No other copy may send it.
CREATE TABLE offshoot_reservation (
  -- A digest of the file's node, path and version.
  source_key VARCHAR(64) PRIMARY KEY,
  copy_id    VARCHAR(64) NOT NULL,
  entry_id   BIGINT NOT NULL,
  reserved   BIGINT NOT NULL
);
