-- A scope is a server's id or, outside servers, a user's id.

CREATE TABLE settings (
    scope INTEGER PRIMARY KEY,
    game  TEXT,
    house TEXT NOT NULL DEFAULT '{}'
);

-- AUTOINCREMENT, so that a button of an erased battle can never reach a later one.
-- An imported battle has no channel, and an empty secret if it was exported before it was closed.
CREATE TABLE battles (
    id      INTEGER PRIMARY KEY AUTOINCREMENT,
    scope   INTEGER NOT NULL,
    channel INTEGER,
    seal    TEXT NOT NULL,
    secret  TEXT NOT NULL,
    closed  INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX battles_by_channel ON battles (channel, id);
CREATE INDEX battles_by_scope ON battles (scope);
CREATE UNIQUE INDEX one_open_battle ON battles (channel) WHERE NOT closed;

-- The log names people by number, so erasing someone changes only this table.
CREATE TABLE players (
    battle  INTEGER NOT NULL REFERENCES battles ON DELETE CASCADE,
    number  INTEGER NOT NULL,
    user_id INTEGER,
    name    TEXT NOT NULL,
    sides   TEXT NOT NULL,
    PRIMARY KEY (battle, number)
) WITHOUT ROWID;
CREATE INDEX players_by_user ON players (user_id);

-- Append only. `live` is the action whose result `state` is: itself, unless this row is an undo.
CREATE TABLE actions (
    battle         INTEGER NOT NULL REFERENCES battles ON DELETE CASCADE,
    number         INTEGER NOT NULL,
    live           INTEGER NOT NULL,
    player         INTEGER NOT NULL,
    approved_by    INTEGER,
    interaction_id INTEGER NOT NULL,
    at             TEXT NOT NULL,
    format_version INTEGER NOT NULL,
    rules_version  INTEGER NOT NULL,
    entered        INTEGER NOT NULL,
    dice           TEXT NOT NULL,
    action         TEXT NOT NULL,
    events         TEXT NOT NULL,
    state          TEXT NOT NULL,
    PRIMARY KEY (battle, number),
    UNIQUE (battle, interaction_id)
);

CREATE TABLE challenges (
    channel INTEGER PRIMARY KEY,
    scope   INTEGER NOT NULL,
    terms   TEXT NOT NULL
);

-- What a button does, when that won't fit in its id.
CREATE TABLE buttons (
    key     TEXT PRIMARY KEY,
    scope   INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    expires INTEGER NOT NULL,
    call    TEXT NOT NULL
);
CREATE INDEX buttons_by_expiry ON buttons (expires);
