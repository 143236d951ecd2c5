-- `due` is in milliseconds since 1970.
CREATE TABLE reminders (
    match_id TEXT NOT NULL REFERENCES matches,
    seat INTEGER NOT NULL,
    prompt INTEGER NOT NULL,
    due INTEGER NOT NULL,
    PRIMARY KEY (match_id, seat, prompt)
);
