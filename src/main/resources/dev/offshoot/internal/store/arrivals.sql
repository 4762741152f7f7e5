-- name: entry.insertColumns
INSERT INTO offshoot_entry (
  created, due, deadline, priority, unprotected, keep_output, status, transid, node, reqid,
  pending_reqid, singleton, lane, name, origin, issuer, roles, trace, payload, saved)

-- name: entry.insertValues
-- include: entry.insertColumns
VALUES (
  :now, COALESCE(CAST(:at AS BIGINT), :now + CAST(:after AS BIGINT)), :deadline, :priority,
  :unprotected, :keepOutput, :status, :transid, :node, :reqid, :reqid, :singleton, :lane, :name,
  :origin, :issuer, :roles, :trace, :payload, :saved)

-- A unique violation would abort the caller's whole transaction, hence ON CONFLICT.
-- name: entry.insert postgresql
-- include: entry.insertValues
ON CONFLICT DO NOTHING -- if unique
RETURNING id, due, reqid, singleton

-- name: entry.insert hsqldb
-- include: entry.insertValues
;
SELECT id, due, reqid, singleton FROM offshoot_entry WHERE id = IDENTITY()

-- name: entry.insertAll postgresql
-- include: entry.insertColumns
SELECT (SELECT :now), COALESCE(at, (SELECT :now) + after), deadline, priority, unprotected,
  keep_output, status, transid, node, reqid, reqid, singleton, lane, name, origin, issuer, roles,
  trace, payload, saved
FROM unnest(
  :at, :after, :deadline, :priority, :unprotected, :keepOutput, :status, :transid, :node, :reqid,
  :singleton, :lane, :name, :origin, :issuer, :roles, :trace, :payload, :saved
) AS given (
  at, after, deadline, priority, unprotected, keep_output, status, transid, node, reqid,
  singleton, lane, name, origin, issuer, roles, trace, payload, saved)
ON CONFLICT DO NOTHING -- if unique
RETURNING id, due, reqid, singleton

-- name: entry.undoInsert
DELETE FROM offshoot_entry WHERE id IN (:ids[])
