-- Like the queue, these tables swing between empty and full, and a plan made for an empty one would
-- scan all of it after a burst. These rows leave 300 pages behind, so the indexes always win.
INSERT INTO offshoot_file (id, entry_id, kept, aside, sequence_key, batch, origin, reason)
SELECT -n, 0, FALSE, FALSE, '', '', '', repeat(' ', 1800) FROM generate_series(1, 1200) n;
DELETE FROM offshoot_file WHERE id < 0;

INSERT INTO offshoot_item (id, written, leased_until, queue_name, payload)
SELECT -n, 0, 0, '', repeat(' ', 1800)::bytea FROM generate_series(1, 1200) n;
DELETE FROM offshoot_item WHERE id < 0;

-- Each of these ends in the id, so a search for equal keys to merge would find none.
ALTER INDEX offshoot_entry_ready SET (deduplicate_items = off);
ALTER INDEX offshoot_entry_status SET (deduplicate_items = off);
ALTER INDEX offshoot_history_finished SET (deduplicate_items = off);
ALTER INDEX offshoot_file_sequence SET (deduplicate_items = off);
ALTER INDEX offshoot_item_queue SET (deduplicate_items = off);
