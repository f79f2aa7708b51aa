-- The log of publishing and retracting. Rows are never changed, and a report's last one holds.
CREATE TABLE publications (
    report   BIGINT NOT NULL REFERENCES reports ON DELETE CASCADE,
    stamp    BIGINT NOT NULL,
    author   TEXT NOT NULL,   -- empty where a stricter marking retracted it
    state    TEXT NOT NULL,
    revision BIGINT NOT NULL, -- the report's, at that time
    tlp      TEXT NOT NULL,
    served   BIGINT NOT NULL,
    revoked  BIGINT NOT NULL,
    PRIMARY KEY (report, stamp)
);

-- The STIX objects that were published, a row for each version. No key binds report, as revocations outlive it.
CREATE TABLE objects (
    added     BIGINT PRIMARY KEY, -- from the clock
    report    BIGINT NOT NULL,    -- 0 once nothing of the report is left in the row
    level     BIGINT NOT NULL,
    id        {{.Key}} NOT NULL,
    kind      {{.Key}} NOT NULL,
    version   BIGINT NOT NULL,
    standing  BIGINT NOT NULL,    -- a publish.Standing
    blockable BIGINT NOT NULL,    -- 1 for an indicator that a machine may act on
    pattern   {{.Key}} NOT NULL,  -- the digest of an indicator's
    body      TEXT NOT NULL       -- JSON
);
-- A page skips what its reader may not see or did not ask for, without reading those rows.
CREATE INDEX objects_in_order ON objects (added, level, standing, blockable, kind);
CREATE INDEX objects_by_id ON objects (id, level, added);
CREATE INDEX objects_by_report ON objects (report, level);
CREATE INDEX objects_by_pattern ON objects (pattern) WHERE pattern <> '';
