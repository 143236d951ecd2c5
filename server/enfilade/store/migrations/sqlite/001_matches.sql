CREATE TABLE matches (
    id TEXT PRIMARY KEY,
    seed TEXT NOT NULL,
    invite BLOB NOT NULL
);

CREATE TABLE commits (
    match_id TEXT NOT NULL REFERENCES matches,
    seq INTEGER NOT NULL,
    events BLOB NOT NULL,
    seat INTEGER,
    command TEXT,
    credential BLOB,
    PRIMARY KEY (match_id, seq),
    UNIQUE (match_id, seat, command)
);

CREATE INDEX commits_by_credential ON commits (match_id, credential) WHERE credential IS NOT NULL;

CREATE TRIGGER commits_are_never_updated BEFORE UPDATE ON commits
BEGIN SELECT RAISE(ABORT, 'the log is append-only'); END;

CREATE TRIGGER commits_are_never_deleted BEFORE DELETE ON commits
BEGIN SELECT RAISE(ABORT, 'the log is append-only'); END;

-- `due` is in seconds since 1970.
CREATE TABLE alarms (
    match_id TEXT NOT NULL REFERENCES matches,
    seat INTEGER NOT NULL,
    prompt INTEGER NOT NULL,
    due REAL NOT NULL,
    PRIMARY KEY (match_id, seat, prompt)
);

CREATE INDEX alarms_by_due ON alarms (due);
