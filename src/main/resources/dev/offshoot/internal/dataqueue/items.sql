-- name: item.insertValues
INSERT INTO offshoot_item (queue_name, written, leased_until, payload) VALUES (:queue, :now, 0, :payload)

-- name: item.insert postgresql
-- include: item.insertValues
RETURNING id

-- name: item.insert hsqldb
-- include: item.insertValues
;
SELECT id FROM offshoot_item WHERE id = IDENTITY()

-- name: item.free
FROM offshoot_item WHERE queue_name = :queue AND leased_until = 0

-- name: item.listFree hsqldb
SELECT id
-- include: item.free
AND id > :after ORDER BY queue_name, leased_until, id LIMIT 16 USING INDEX

-- name: item.oldest postgresql
WHERE id = (SELECT id
-- include: item.free
AND id > :after ORDER BY queue_name, leased_until, id LIMIT 1 FOR UPDATE SKIP LOCKED)
RETURNING id, written, leased_until, payload

-- name: item.remove postgresql
DELETE FROM offshoot_item
-- include: item.oldest

-- name: item.remove hsqldb
SELECT id, written, leased_until, payload FROM offshoot_item WHERE id = :id AND leased_until = 0;
DELETE FROM offshoot_item WHERE id = :id AND leased_until = 0

-- name: item.lease postgresql
UPDATE offshoot_item SET leased_until = :now + :lease
-- include: item.oldest

-- name: item.lease hsqldb
SELECT id, written, :now + CAST(:lease AS BIGINT) AS leased_until, payload FROM offshoot_item i
WHERE i.id = :id AND i.leased_until = 0;
UPDATE offshoot_item SET leased_until = :now + CAST(:lease AS BIGINT) WHERE id = :id AND leased_until = 0

-- name: item.deleteLeased
DELETE FROM offshoot_item WHERE id = :id AND queue_name = :queue AND leased_until = :leasedUntil

-- name: item.endExpiredLeases
UPDATE offshoot_item SET leased_until = 0 WHERE leased_until > 0 AND leased_until < :now

-- name: item.findLeased
SELECT id FROM offshoot_item WHERE leased_until > 0 LIMIT 1

-- name: item.idAt postgresql
SELECT id
-- include: item.free
ORDER BY queue_name, leased_until, id LIMIT 1 OFFSET :skip

-- name: item.idAt hsqldb
SELECT id
-- include: item.free
ORDER BY queue_name, leased_until, id LIMIT 1 OFFSET :skip USING INDEX

-- name: item.count
SELECT queue_name, COUNT(*) AS items, MIN(written) AS oldest FROM offshoot_item
WHERE queue_name = :queue -- if queue
GROUP BY queue_name
