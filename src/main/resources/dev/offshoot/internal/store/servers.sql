-- The lock makes ids commit in order, so that of two servers only one can find itself alone.
-- name: server.register postgresql
SELECT pg_advisory_xact_lock(hashtextextended('offshoot server', 0));
INSERT INTO offshoot_server (name, started, expires) VALUES (:name, :now, :now + :lease) RETURNING id

-- The database is embedded, so every earlier incarnation is certainly dead.
-- name: server.register hsqldb
UPDATE offshoot_server SET expires = 0;
INSERT INTO offshoot_server (name, started, expires) VALUES (:name, :now, :now + CAST(:lease AS BIGINT));
SELECT id FROM offshoot_server WHERE id = IDENTITY()

-- name: clock.read
SELECT :now AS clock FROM (VALUES (0)) AS one (x)

-- name: server.list
SELECT id, name, started, expires, :now AS clock FROM offshoot_server ORDER BY id

-- name: server.renewUnlessFenced
UPDATE offshoot_server SET expires = :now + CAST(:lease AS BIGINT) WHERE id = :id AND expires > 0;
-- include: server.list

-- name: server.fenceIfExpired
UPDATE offshoot_server SET expires = 0 WHERE id = :id AND expires < :now

-- name: server.endConnections postgresql
SELECT pg_terminate_backend(pid, 1000) FROM pg_locks
WHERE locktype = 'advisory' AND objsubid = 2 AND pid <> pg_backend_pid()
AND database = (SELECT oid FROM pg_database WHERE datname = current_database())
AND classid = 'offshoot_server'::regclass AND objid = CAST(:id AS INTEGER)::oid

-- A row that is still locked, as by a prepared transaction, keeps its server listed for a later try.
-- name: server.releaseOrphans
DELETE FROM offshoot_server WHERE expires = 0
AND id NOT IN (SELECT owner FROM offshoot_entry WHERE status = 'EX');
UPDATE offshoot_entry SET status = 'WS', owner = NULL, deaths = deaths + 1,
  suspect = CASE WHEN deaths + 1 >= CAST(:suspectAt AS INTEGER) THEN TRUE ELSE FALSE END
WHERE id IN (
  SELECT id FROM offshoot_entry
  WHERE status = 'EX' AND owner NOT IN (SELECT id FROM offshoot_server WHERE expires > 0)
  -- include: rows.skipLocked
)

-- name: rows.skipLocked postgresql
FOR UPDATE SKIP LOCKED

-- name: rows.skipLocked hsqldb

-- name: server.leave
UPDATE offshoot_entry SET status = 'WS', owner = NULL WHERE id IN (
  SELECT id FROM offshoot_entry WHERE status = 'EX' AND owner = :id
  -- include: rows.skipLocked
);
UPDATE offshoot_server SET expires = 0 WHERE id = :id;
DELETE FROM offshoot_server WHERE id = :id
AND id NOT IN (SELECT owner FROM offshoot_entry WHERE status = 'EX')

-- name: signal.listen postgresql
LISTEN offshoot

-- name: signal.send postgresql
SELECT pg_notify('offshoot', payload) FROM unnest(:payloads) AS payload
