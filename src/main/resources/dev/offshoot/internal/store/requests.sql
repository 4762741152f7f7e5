-- Waits for a concurrent request with the same key to commit or roll back.
-- name: request.reserve
INSERT INTO offshoot_request (caller, request_key, fingerprint, created)
VALUES (:caller, :key, :fingerprint, :now)
ON CONFLICT DO NOTHING -- if postgresql

-- name: request.answer
UPDATE offshoot_request SET reply = :reply WHERE caller = :caller AND request_key = :key

-- name: request.find
SELECT fingerprint, reply FROM offshoot_request WHERE caller = :caller AND request_key = :key

-- name: request.prune
DELETE FROM offshoot_request WHERE created < :now - CAST(:age AS BIGINT)
