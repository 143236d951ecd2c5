-- Times are in milliseconds since 1970. `charter`, `card`, `body` and `content` are JSON.
ALTER TABLE matches ADD COLUMN charter text NOT NULL DEFAULT '{}';
ALTER TABLE commits ADD COLUMN written bigint NOT NULL DEFAULT 0;
ALTER TABLE commits ADD COLUMN deciding integer NOT NULL DEFAULT 0;
DROP INDEX commits_by_credential;

CREATE TABLE listings (
    match_id text PRIMARY KEY REFERENCES matches,
    stage text NOT NULL,
    public integer NOT NULL,
    since bigint NOT NULL,
    card text NOT NULL
);

CREATE INDEX listings_in_lobby ON listings (stage, since) WHERE public = 1;

CREATE TABLE passes (
    secret text PRIMARY KEY,
    match_id text NOT NULL REFERENCES matches,
    person text,
    body text NOT NULL
);

CREATE INDEX passes_by_person ON passes (person, match_id) WHERE person IS NOT NULL;

CREATE TABLE notes (
    match_id text NOT NULL REFERENCES matches,
    seq integer NOT NULL,
    body text NOT NULL,
    PRIMARY KEY (match_id, seq)
);

CREATE TABLE accounts (
    person text PRIMARY KEY,
    handle text NOT NULL UNIQUE,
    name text NOT NULL,
    password text NOT NULL
);

CREATE TABLE sessions (
    secret text PRIMARY KEY,
    person text NOT NULL REFERENCES accounts
);

CREATE TABLE webhooks (
    person text PRIMARY KEY,
    url text NOT NULL
);

CREATE TABLE shelf (
    id text PRIMARY KEY,
    kind text NOT NULL,
    game text NOT NULL,
    name text NOT NULL,
    saved bigint NOT NULL,
    person text NOT NULL,
    content text NOT NULL
);

CREATE INDEX shelf_by_person ON shelf (person);
