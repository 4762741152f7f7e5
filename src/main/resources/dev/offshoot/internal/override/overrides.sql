-- name: setting.all
SELECT typed_key, typed_value FROM offshoot_setting

-- name: setting.put postgresql
INSERT INTO offshoot_setting VALUES (:folded, :key, :value)
ON CONFLICT (folded_key) DO UPDATE SET typed_key = excluded.typed_key, typed_value = excluded.typed_value

-- name: setting.put hsqldb
DELETE FROM offshoot_setting WHERE folded_key = :folded;
INSERT INTO offshoot_setting VALUES (:folded, :key, :value)

-- name: setting.remove
DELETE FROM offshoot_setting WHERE folded_key = :folded

-- name: setting.count
SELECT COUNT(*) AS settings FROM offshoot_setting
