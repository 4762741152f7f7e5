-- The limit makes PostgreSQL look the entry up, even while it takes the queue to be empty.
-- name: node.probing postgresql
LEFT JOIN LATERAL (SELECT * FROM offshoot_entry WHERE id = node.probe LIMIT 1) probing ON TRUE

-- name: node.probing hsqldb
LEFT JOIN offshoot_entry probing ON probing.id = node.probe

-- name: node.find
SELECT node.*, :now AS clock, probing.id AS live_probe, probing.status AS probe_status, probing.transid AS probe_transid,
(SELECT COUNT(*) FROM (SELECT id FROM offshoot_entry
  WHERE node = :name AND node <> '' AND status IN ('WC', 'RH') LIMIT 1) AS one_parked) AS parked,
(SELECT COUNT(*) FROM (SELECT id FROM offshoot_entry
  WHERE node = :name AND node <> '' AND status = 'HC' LIMIT 1) AS one_on_call) AS on_call
FROM (VALUES (0)) AS one (x)
LEFT JOIN offshoot_node node ON node.name = :name
-- include: node.probing
AND probing.node = node.name AND probing.status IN ('WS', 'RE', 'EX')

-- name: node.create postgresql
INSERT INTO offshoot_node (name) VALUES (:name) ON CONFLICT DO NOTHING

-- name: node.create hsqldb
INSERT INTO offshoot_node (name) VALUES (:name)

-- name: node.lock
UPDATE offshoot_node SET failures = failures WHERE name = :name

-- name: node.markReached
UPDATE offshoot_node SET last_contact = :now, error = NULL, reported = FALSE, probe = NULL, probe_due = NULL, failures = 0
WHERE name = :name

-- name: node.markFailed
UPDATE offshoot_node SET last_failure = :now, error = :error, reported = :reported WHERE name = :name

-- name: node.setProbe
UPDATE offshoot_node SET probe = :probe, probe_due = :due, failures = :failures WHERE name = :name
