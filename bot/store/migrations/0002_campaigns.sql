-- `key` is the name as it is compared: no case, accents or extra spaces.

CREATE TABLE warbands (
    scope      INTEGER NOT NULL,
    owner      INTEGER NOT NULL,
    key        TEXT NOT NULL,
    owner_name TEXT NOT NULL,
    name       TEXT NOT NULL,
    game       TEXT NOT NULL,
    recruits   TEXT NOT NULL,
    PRIMARY KEY (scope, key, owner)
);
CREATE INDEX warbands_by_owner ON warbands (owner);

CREATE TABLE campaigns (
    id        INTEGER PRIMARY KEY AUTOINCREMENT,
    scope     INTEGER NOT NULL,
    key       TEXT NOT NULL,
    organiser INTEGER,
    running   INTEGER NOT NULL,
    charter   TEXT NOT NULL,
    UNIQUE (scope, key)
);

-- What a battle is fought for and with, as chosen at its start.
CREATE TABLE stakes (
    battle   INTEGER PRIMARY KEY REFERENCES battles ON DELETE CASCADE,
    campaign INTEGER REFERENCES campaigns ON DELETE SET NULL,
    banners  TEXT NOT NULL
);

-- One row for each decided battle or confirmed report. Standings are derived from these alone.
-- A result outside any campaign still belongs to its figures' stories.
CREATE TABLE results (
    id       INTEGER PRIMARY KEY,
    scope    INTEGER NOT NULL,
    campaign INTEGER REFERENCES campaigns ON DELETE CASCADE,
    number   INTEGER NOT NULL,
    battle   INTEGER UNIQUE REFERENCES battles ON DELETE CASCADE,
    report   INTEGER UNIQUE,
    void     INTEGER NOT NULL DEFAULT 0,
    summary  TEXT NOT NULL,
    UNIQUE (campaign, number)
);
CREATE INDEX results_by_scope ON results (scope);
