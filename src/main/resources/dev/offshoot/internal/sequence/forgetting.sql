-- name: sequence.renew
UPDATE offshoot_sequence SET seen = :seen WHERE seen IS NULL
OR sequence_key IN (:keys[]) -- if keys

-- One that was defined only between two renewals shows by its run. A file that is still queued or
-- held keeps the whole sequence.
-- name: sequence.listUnseen
SELECT sequence_key FROM offshoot_sequence s WHERE seen < :before
AND NOT EXISTS (
  SELECT 1 FROM offshoot_sequence_run r WHERE r.sequence_key = s.sequence_key AND r.started >= :before)
AND NOT EXISTS (SELECT 1 FROM offshoot_entry e WHERE e.singleton = 'sequence ' || s.sequence_key)
AND NOT EXISTS (
  SELECT 1 FROM offshoot_file f WHERE f.sequence_key = s.sequence_key
  AND (SELECT e.id FROM offshoot_entry e WHERE e.id = f.entry_id) IS NOT NULL)

-- A file that is still in .taken keeps its record, or a later watcher would run it a second time.
-- name: sequence.forget
DELETE FROM offshoot_file WHERE sequence_key = :key AND (batch = '' OR aside);
DELETE FROM offshoot_sequence_log WHERE sequence_key = :key;
DELETE FROM offshoot_sequence_run WHERE sequence_key = :key;
DELETE FROM offshoot_sequence WHERE sequence_key = :key
