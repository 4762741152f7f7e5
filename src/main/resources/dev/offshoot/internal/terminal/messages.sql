-- A lane's tasks run one at a time, so its serial numbers commit in order. A terminal with no
-- messages begins at the time in milliseconds, which is past any number that a client remembers.
-- name: message.send
INSERT INTO offshoot_message
VALUES (:termid,
        COALESCE((SELECT MAX(serial) + 1 FROM offshoot_message WHERE termid = :termid), :now / 1000),
        :now, :entry, :transid, :issuer, :json, :content);
DELETE FROM offshoot_message
WHERE termid = :termid
  AND serial <= (SELECT MAX(serial) FROM offshoot_message WHERE termid = :termid) - :most

-- name: message.after
SELECT serial, sent, entry, transid, is_json, content FROM offshoot_message
WHERE termid = :termid AND serial > :after
  AND issuer = :issuer -- if issuer
ORDER BY termid, serial
LIMIT 100

-- name: message.prune
DELETE FROM offshoot_message WHERE sent < :now - :age
