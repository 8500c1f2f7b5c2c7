-- The scenes that a game master has prepared, as JSON. Only they can see them.
CREATE TABLE adventures (
    scope  INTEGER NOT NULL,
    owner  INTEGER NOT NULL,
    scenes TEXT NOT NULL,
    PRIMARY KEY (scope, owner)
);
