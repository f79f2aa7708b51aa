-- The corrections that users no longer want to be applied to later reports.
CREATE TABLE forgotten (
    report BIGINT NOT NULL REFERENCES reports ON DELETE CASCADE,
    node   {{.Key}} NOT NULL,
    stamp  BIGINT NOT NULL, -- of the step that made the correction
    PRIMARY KEY (report, node, stamp)
) {{.Clustered}};

-- Derived: what the review of a report has rejected, restored or named. A row is hidden and deleted with its report.
CREATE TABLE corrections (
    report  BIGINT NOT NULL REFERENCES reports ON DELETE CASCADE,
    node    {{.Key}} NOT NULL,
    lesson  {{.Key}} NOT NULL, -- what it is about: 'value' or 'name'
    state   TEXT NOT NULL,
    kind    TEXT NOT NULL,
    names   TEXT NOT NULL, -- a line each: a value and a file's hashes, or a name and its aliases
    stamp   BIGINT NOT NULL,
    author  TEXT NOT NULL,
    note    TEXT NOT NULL,
    PRIMARY KEY (report, node)
) {{.Clustered}};
CREATE INDEX corrections_by_lesson ON corrections (lesson, node);

-- When the report was marked as reviewed, while it is.
ALTER TABLE reports ADD COLUMN reviewed BIGINT;
