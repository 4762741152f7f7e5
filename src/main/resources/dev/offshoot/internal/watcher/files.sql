-- name: file.insertAll postgresql
INSERT INTO offshoot_file (sequence_key, kept, aside, entry_id, batch, origin, reason)
SELECT :sequence, :kept, FALSE, given.* FROM unnest(:entries, :batches, :origins, :reasons) AS given

-- name: file.insertAll hsqldb
INSERT INTO offshoot_file (sequence_key, kept, aside, entry_id, batch, origin, reason)
SELECT CAST(:sequence AS VARCHAR(64)), CAST(:kept AS BOOLEAN), FALSE, entry_id, batch, origin, reason
FROM UNNEST(
  CAST(:entries AS BIGINT ARRAY[1000]), CAST(:batches AS VARCHAR(16) ARRAY[1000]),
  CAST(:origins AS VARCHAR(8192) ARRAY[1000]), CAST(:reasons AS VARCHAR(8192) ARRAY[1000])
) AS given (entry_id, batch, origin, reason)

-- A task that succeeds writes nothing here: its entry is gone, and nobody has given a reason.
-- name: file.listEnded
SELECT f.id, f.entry_id, f.origin, f.aside, e.id AS held,
  CASE WHEN e.id IS NULL THEN f.reason
  ELSE COALESCE(e.abcode || ': ', '') || COALESCE(NULLIF(e.error, ''), 'Its entry is held.') END AS reason
FROM offshoot_file f LEFT JOIN offshoot_entry e ON e.id = f.entry_id
WHERE f.sequence_key = :sequence AND f.kept = FALSE AND f.id > :after
AND (e.id IS NULL OR (e.status = 'HE' AND NOT f.aside))
ORDER BY f.sequence_key, f.kept, f.id LIMIT :limit

-- name: file.listInPlace
SELECT id, origin, kept FROM offshoot_file WHERE sequence_key = :sequence AND batch = ''

-- name: file.listBatches
SELECT DISTINCT batch FROM offshoot_file WHERE sequence_key = :sequence AND kept = FALSE

-- name: file.delete
DELETE FROM offshoot_file WHERE id IN (:ids[])

-- name: file.keep
UPDATE offshoot_file SET kept = TRUE WHERE id IN (:ids[])

-- name: file.setAside
UPDATE offshoot_file SET aside = TRUE WHERE id IN (:ids[])

-- name: file.bringBack
UPDATE offshoot_file SET aside = FALSE WHERE entry_id = :entry

-- name: file.reject
UPDATE offshoot_file SET reason = :reason WHERE entry_id = :entry
