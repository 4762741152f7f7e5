-- These keep the pages that afterMigrate.sql gives them.
ALTER TABLE offshoot_history SET (vacuum_truncate = FALSE);
ALTER TABLE offshoot_request SET (vacuum_truncate = FALSE);
ALTER TABLE offshoot_message SET (vacuum_truncate = FALSE);

-- Each of these ends in the id, so a search for equal keys to merge would find none.
ALTER INDEX offshoot_entry_ready SET (deduplicate_items = off);
ALTER INDEX offshoot_entry_status SET (deduplicate_items = off);
ALTER INDEX offshoot_history_finished SET (deduplicate_items = off);

-- While a table seems empty, a pass over a whole index that ends in the id looks as cheap as a
-- look-up in the primary key. The conditions keep these for queries that name their first column.
DROP INDEX offshoot_file_sequence;
CREATE INDEX offshoot_file_sequence ON offshoot_file (sequence_key, kept, id)
  WITH (deduplicate_items = off) WHERE sequence_key IS NOT NULL;
DROP INDEX offshoot_item_queue;
CREATE INDEX offshoot_item_queue ON offshoot_item (queue_name, leased_until, id)
  WITH (deduplicate_items = off) WHERE queue_name IS NOT NULL;
