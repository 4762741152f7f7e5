-- These keep the pages that afterMigrate.sql gives them.
ALTER TABLE offshoot_history SET (vacuum_truncate = FALSE);
ALTER TABLE offshoot_request SET (vacuum_truncate = FALSE);
ALTER TABLE offshoot_message SET (vacuum_truncate = FALSE);

-- Each of these ends in the id, so a search for equal keys to merge would find none.
ALTER INDEX offshoot_entry_ready SET (deduplicate_items = off);
ALTER INDEX offshoot_entry_status SET (deduplicate_items = off);
ALTER INDEX offshoot_history_finished SET (deduplicate_items = off);
ALTER INDEX offshoot_file_sequence SET (deduplicate_items = off);
ALTER INDEX offshoot_item_queue SET (deduplicate_items = off);
