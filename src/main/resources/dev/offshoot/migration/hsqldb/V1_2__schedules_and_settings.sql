-- Settings edited through the console or REST. The folded key ignores letter case and . - _
CREATE CACHED TABLE offshoot_setting (
  folded_key  VARCHAR(255) PRIMARY KEY,
  typed_key   VARCHAR(255) NOT NULL,
  typed_value VARCHAR(4000) NOT NULL
);

-- next_tick is the record of when a schedule runs; the alarm is the entry that wakes a server then.
CREATE CACHED TABLE offshoot_schedule (
  folded_name VARCHAR(64) PRIMARY KEY,
  name        VARCHAR(64) NOT NULL,
  source      VARCHAR(16) NOT NULL,
  timing      VARCHAR(2000) NOT NULL,
  seen        BIGINT NOT NULL,
  next_tick   BIGINT,
  last_tick   BIGINT,
  alarm       BIGINT,
  running     BIGINT,
  blocked     BOOLEAN DEFAULT FALSE NOT NULL,
  transid     VARCHAR(64) NOT NULL,
  priority    INTEGER NOT NULL,
  node        VARCHAR(255) NOT NULL,
  lane        VARCHAR(64),
  label       VARCHAR(255),
  issuer      VARCHAR(1024),
  roles       VARCHAR(65536),
  payload     VARBINARY(33554432)
);

-- One row for each DELAY that has a REQID, while it lasts.
CREATE CACHED TABLE offshoot_delay (
  token  VARCHAR(36) PRIMARY KEY,
  reqid  VARCHAR(64) NOT NULL,
  issuer VARCHAR(1024) NOT NULL,
  server INTEGER NOT NULL,
  ends   BIGINT NOT NULL
);
CREATE INDEX offshoot_delay_reqid ON offshoot_delay (reqid);

CREATE CACHED TABLE offshoot_message (
  termid  VARCHAR(64) NOT NULL,
  serial  BIGINT NOT NULL,
  sent    BIGINT NOT NULL,
  entry   BIGINT NOT NULL,
  transid VARCHAR(64) NOT NULL,
  issuer  VARCHAR(1024) NOT NULL,
  is_json BOOLEAN NOT NULL,
  content VARBINARY(33554432) NOT NULL,
  PRIMARY KEY (termid, serial)
);
CREATE INDEX offshoot_message_sent ON offshoot_message (sent);
