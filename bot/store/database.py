"""Connections and transactions."""

import asyncio
import logging
import sqlite3
from collections.abc import AsyncIterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path
from typing import Any, NamedTuple

import aiosqlite

from bot.store.upkeep import migrate
from rules.errors import Refusal

log = logging.getLogger(__name__)

LOCK_WAIT_SECONDS = 10

Row = Sequence[Any]


class NotSaved(Refusal):
    """The database could not take a change, which was rolled back."""


class Conflict(Refusal):
    """Something else made this change, or a clashing one, first."""


class Change(NamedTuple):
    """One statement. The app composes these without seeing SQL, and commits them together."""

    sql: str
    values: Sequence[object] = ()


class Transaction:
    def __init__(self, connection: aiosqlite.Connection) -> None:
        self._connection = connection

    async def write(self, *changes: Change) -> None:
        for change in changes:
            await self._connection.execute_fetchall(*change)

    async def insert(self, change: Change) -> int:
        """The id of the new row."""
        cursor = await self._connection.execute(*change)
        return int(cursor.lastrowid or 0)


class Database:
    """Reads have their own connection: they never wait for a write, nor see half of one."""

    def __init__(self, reader: aiosqlite.Connection, writer: aiosqlite.Connection) -> None:
        self._reader = reader
        self._writer = writer
        # Coroutines on one connection share its transaction.
        self._writing = asyncio.Lock()
        self._lockouts = 0

    @classmethod
    async def open(cls, path: Path) -> "Database":
        await asyncio.to_thread(migrate, path)
        # A connection left open by a failure here would hang the exit.
        async with AsyncExitStack() as opened:
            reader, writer = [
                await opened.enter_async_context(
                    aiosqlite.connect(path, isolation_level=None, timeout=LOCK_WAIT_SECONDS)
                )
                for _ in range(2)
            ]
            await writer.executescript(
                "PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON"
            )
            opened.pop_all()
        return cls(reader, writer)

    async def close(self) -> None:
        await self._reader.close()
        await self._writer.close()

    async def read(self, sql: str, *values: object) -> list[Row]:
        return list(await self._reader.execute_fetchall(sql, values))

    async def write(self, *changes: Change) -> None:
        """Commit these changes as one transaction."""
        if len(changes) > 1:
            async with self.transaction() as transaction:
                await transaction.write(*changes)
            return
        # A lone statement is its own transaction, which saves two trips to the database thread.
        async with self._turn() as transaction:
            await transaction.write(*changes)

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Transaction]:
        async with self._turn() as transaction:
            try:
                await self._writer.execute("BEGIN IMMEDIATE")
                yield transaction
                await self._writer.commit()
            except BaseException:
                # Also on cancellation, when BEGIN still runs on the database thread.
                await self._writer.rollback()
                raise

    @asynccontextmanager
    async def _turn(self) -> AsyncIterator[Transaction]:
        """Sole use of the writer, with SQLite's errors as refusals."""
        lockouts = self._lockouts
        async with self._writing:
            # Otherwise each change in the queue would sit out the whole wait, one after another.
            if self._lockouts != lockouts:
                raise _not_saved("database is locked")
            try:
                yield Transaction(self._writer)
            except sqlite3.IntegrityError as error:
                log.warning("A change clashed with an earlier one: %s", error)
                raise Conflict(
                    "That has already been done, or overtaken. Nothing changed."
                ) from error
            except sqlite3.OperationalError as error:
                log.error("The database refused a change: %s", error)
                if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY:
                    self._lockouts += 1
                raise _not_saved(str(error)) from error


def _not_saved(reason: str) -> NotSaved:
    return NotSaved(f"That could not be saved ({reason}), so nothing changed. Please try again.")
