-- name: entry.setClass
UPDATE offshoot_entry SET session_class = :class WHERE id = :id

-- Claims for one node are made one after another, so the earlier ones are all visible.
-- name: class.claimedEarlier
SELECT other.session_class FROM offshoot_entry other, offshoot_entry own
WHERE own.id = :id AND other.node = :node AND other.node <> '' AND other.status = 'EX' AND other.session_class > 1
AND (other.started < own.started OR (other.started = own.started AND other.id < own.id))

-- name: class.deferReady
UPDATE offshoot_entry SET due = :until
WHERE node = :node AND node <> '' AND status = 'WS' AND due < :until AND session_class >= :class
