-- `due` is in milliseconds since 1970.
CREATE TABLE reminders (
    match_id text NOT NULL REFERENCES matches,
    seat integer NOT NULL,
    prompt integer NOT NULL,
    due bigint NOT NULL,
    PRIMARY KEY (match_id, seat, prompt)
);
