-- Times are in milliseconds since 1970. `charter`, `card`, `body` and `content` are JSON.
ALTER TABLE matches ADD COLUMN charter TEXT NOT NULL DEFAULT '{}';
ALTER TABLE commits ADD COLUMN written INTEGER NOT NULL DEFAULT 0;
ALTER TABLE commits ADD COLUMN deciding INTEGER NOT NULL DEFAULT 0;
DROP INDEX commits_by_credential;

CREATE TABLE listings (
    match_id TEXT PRIMARY KEY REFERENCES matches,
    stage TEXT NOT NULL,
    public INTEGER NOT NULL,
    since INTEGER NOT NULL,
    card TEXT NOT NULL
);

CREATE INDEX listings_in_lobby ON listings (stage, since) WHERE public = 1;

CREATE TABLE passes (
    secret TEXT PRIMARY KEY,
    match_id TEXT NOT NULL REFERENCES matches,
    person TEXT,
    body TEXT NOT NULL
);

CREATE INDEX passes_by_person ON passes (person, match_id) WHERE person IS NOT NULL;

CREATE TABLE notes (
    match_id TEXT NOT NULL REFERENCES matches,
    seq INTEGER NOT NULL,
    body TEXT NOT NULL,
    PRIMARY KEY (match_id, seq)
);

CREATE TABLE accounts (
    person TEXT PRIMARY KEY,
    handle TEXT NOT NULL UNIQUE,
    name TEXT NOT NULL,
    password TEXT NOT NULL
);

CREATE TABLE sessions (
    secret TEXT PRIMARY KEY,
    person TEXT NOT NULL REFERENCES accounts
);

CREATE TABLE webhooks (
    person TEXT PRIMARY KEY,
    url TEXT NOT NULL
);

CREATE TABLE shelf (
    id TEXT PRIMARY KEY,
    kind TEXT NOT NULL,
    game TEXT NOT NULL,
    name TEXT NOT NULL,
    saved INTEGER NOT NULL,
    person TEXT NOT NULL,
    content TEXT NOT NULL
);

CREATE INDEX shelf_by_person ON shelf (person);
