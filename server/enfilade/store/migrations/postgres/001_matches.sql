CREATE TABLE matches (
    id text PRIMARY KEY,
    seed text NOT NULL,
    invite bytea NOT NULL
);

-- Events are bytes, not jsonb, since the hash chain covers them exactly as they were written.
CREATE TABLE commits (
    match_id text NOT NULL REFERENCES matches,
    seq integer NOT NULL,
    events bytea NOT NULL,
    seat integer,
    command text,
    credential bytea,
    PRIMARY KEY (match_id, seq),
    UNIQUE (match_id, seat, command)
);

CREATE INDEX commits_by_credential ON commits (match_id, credential) WHERE credential IS NOT NULL;

CREATE FUNCTION refuse_change() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN RAISE EXCEPTION 'the log is append-only'; END
$$;

CREATE TRIGGER commits_never_change BEFORE UPDATE OR DELETE OR TRUNCATE ON commits
FOR EACH STATEMENT EXECUTE FUNCTION refuse_change();

CREATE TABLE alarms (
    match_id text NOT NULL REFERENCES matches,
    seat integer NOT NULL,
    prompt integer NOT NULL,
    due timestamptz NOT NULL,
    PRIMARY KEY (match_id, seat, prompt)
);

CREATE INDEX alarms_by_due ON alarms (due);
