-- When a server last said that it defines the sequence.
ALTER TABLE offshoot_sequence ADD COLUMN seen BIGINT;
