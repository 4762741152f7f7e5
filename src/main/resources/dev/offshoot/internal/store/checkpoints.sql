-- name: database.uri hsqldb
SELECT "VALUE" AS uri FROM information_schema.system_sessioninfo WHERE "KEY" = 'DATABASE'

-- name: transaction.countOpen hsqldb
SELECT COUNT(*) AS transactions FROM information_schema.system_sessions
WHERE "TRANSACTION" AND session_id <> SESSION_ID()

-- name: database.checkpoint hsqldb
CHECKPOINT
