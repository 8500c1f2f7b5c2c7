"""The database as a file: checking, migrating and copying it."""

import sqlite3
from contextlib import closing
from importlib.resources import files
from pathlib import Path

APPLICATION_ID = 0x534B5246  # "SKRF"


class UnusableDatabase(Exception):
    """The file can't be used, and has been left as it was."""


def migrations() -> list[str]:
    scripts = (files("bot.store") / "migrations").iterdir()
    return [script.read_text("utf-8") for script in sorted(scripts, key=lambda s: s.name)]


def inspect(path: Path) -> int:
    """The schema version of a sound database of ours; 0 if there is none yet. Never writes."""
    if not path.exists():
        return 0
    try:
        with closing(_read_only(path)) as db:
            (application,), (version,), (tables,), (health,) = (
                db.execute(query).fetchone()
                for query in (
                    "PRAGMA application_id",
                    "PRAGMA user_version",
                    "SELECT count(*) FROM sqlite_master",
                    "PRAGMA quick_check(1)",
                )
            )
    except sqlite3.Error as error:
        raise UnusableDatabase(
            f"{path} can't be read ({error}). Check REFEREE_DB, or restore a backup."
        ) from error
    if health != "ok":
        raise UnusableDatabase(f"{path} is corrupt. Restore a backup.")
    if tables and application != APPLICATION_ID:
        raise UnusableDatabase(f"{path} belongs to another program. Check REFEREE_DB.")
    if version > len(migrations()):
        raise UnusableDatabase(f"{path} is from a newer release of the referee. Upgrade to use it.")
    return int(version)


def migrate(path: Path) -> None:
    """Create the database or bring it up to date, copying it first if it holds anything."""
    version = inspect(path)
    pending = migrations()[version:]
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        # Private from the start: it holds the secrets of running battles.
        if not path.exists():
            path.touch(mode=0o600)
        if version and pending:
            back_up(path, path.with_name(f"{path.name}.v{version}.backup"))
        with closing(sqlite3.connect(path, isolation_level=None)) as db:
            db.execute("PRAGMA journal_mode = WAL")
            for number, script in enumerate(pending, version + 1):
                db.executescript(
                    f"BEGIN IMMEDIATE; {script}; PRAGMA application_id = {APPLICATION_ID};"
                    f"PRAGMA user_version = {number}; COMMIT"
                )
    except (OSError, sqlite3.Error) as error:
        raise UnusableDatabase(f"{path} can't be set up ({error}). Check REFEREE_DB.") from error


def back_up(path: Path, copy: Path) -> None:
    """Copy a database that may be in use. The copy appears whole or not at all."""
    partial = copy.with_name(f"{copy.name}.partial")
    try:
        partial.unlink(missing_ok=True)
        partial.touch(mode=0o600)
        with closing(_read_only(path)) as source, closing(sqlite3.connect(partial)) as target:
            source.backup(target)
            target.execute("PRAGMA journal_mode = DELETE")
        partial.replace(copy)
    except (OSError, sqlite3.Error) as error:
        partial.unlink(missing_ok=True)
        raise UnusableDatabase(f"{path} can't be copied to {copy} ({error}).") from error


def _read_only(path: Path) -> sqlite3.Connection:
    return sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)
