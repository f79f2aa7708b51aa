-- The values of a report that stand rejected on the word of other reviews, with a row for each of a file's hashes.
CREATE TABLE recalled (
    report BIGINT NOT NULL REFERENCES reports ON DELETE CASCADE,
    node   {{.Key}} NOT NULL,
    PRIMARY KEY (report, node)
) {{.Clustered}};
CREATE INDEX recalled_by_node ON recalled (node);

-- The reviews whose names a report's current analysis was made with.
CREATE TABLE taught (
    report  BIGINT NOT NULL REFERENCES reports ON DELETE CASCADE,
    teacher BIGINT REFERENCES reports ON DELETE SET NULL,
    aliases BIGINT NOT NULL -- 1 if the name came with aliases, which the text need not have
);
CREATE INDEX taught_by_report ON taught (report);
CREATE INDEX taught_by_teacher ON taught (teacher);

-- Derived: each value that a correction speaks of. A file has one for each of its hashes.
CREATE TABLE corrected (
    value  {{.Key}} NOT NULL,
    report BIGINT NOT NULL,
    node   {{.Key}} NOT NULL,
    PRIMARY KEY (value, report, node),
    FOREIGN KEY (report, node) REFERENCES corrections ON DELETE CASCADE
) {{.Clustered}};
CREATE INDEX corrected_by_correction ON corrected (report, node);
INSERT INTO corrected SELECT node, report, node FROM corrections WHERE lesson = 'value';

-- Counts the changes to the corrections of names and to their markings, so that a worker knows when to read them again.
ALTER TABLE clock ADD COLUMN names BIGINT NOT NULL DEFAULT 0;
