CREATE TABLE accounts (
    name      {{.Key}} PRIMARY KEY,
    role      TEXT NOT NULL,
    clearance TEXT NOT NULL,
    password  TEXT NOT NULL,  -- an Argon2id hash, or empty for an account that has only tokens
    changed   BIGINT NOT NULL -- from the clock
);

CREATE TABLE tokens (
    digest  {{.Key}} PRIMARY KEY, -- SHA-256
    account {{.Key}} NOT NULL REFERENCES accounts ON DELETE CASCADE,
    label   TEXT NOT NULL,
    created BIGINT NOT NULL
);

-- Who gave the server which bytes. The task or the report of those bytes tells what became of them.
CREATE TABLE uploads (
    sha256   {{.Key}} NOT NULL,
    author   {{.Key}} NOT NULL,
    level    BIGINT NOT NULL, -- the author's clearance then
    name     TEXT NOT NULL,
    accepted BIGINT NOT NULL,
    started  BIGINT NOT NULL, -- 1 once a worker has taken it up
    known    BIGINT NOT NULL, -- 1 if the author could see its report already
    PRIMARY KEY (sha256, author)
);
CREATE INDEX uploads_by_author ON uploads (author, accepted);

CREATE TABLE interests (
    place BIGINT PRIMARY KEY,
    kind  TEXT NOT NULL,
    name  TEXT NOT NULL
);

ALTER TABLE feeds ADD COLUMN tlp TEXT NOT NULL DEFAULT '';
ALTER TABLE feeds ADD COLUMN level BIGINT NOT NULL DEFAULT 30;
ALTER TABLE feeds ADD COLUMN guarded BIGINT NOT NULL DEFAULT 0; -- 1 if its address must be public
