"""A record as an SQLite file: its tables, and opening it to read or to write."""

import os
import shutil
import sqlite3
import zlib
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Literal

from pydantic import ValidationError

from fireground.errors import COPY_IT_AGAIN, InputError
from fireground.files import MEGABYTE, replacing, unused

SUFFIX = ".fgrecord"
APPLICATION_ID = int.from_bytes(b"FGRD")
RECORD_VERSION = 2
SIGNATURES = """CREATE TABLE IF NOT EXISTS signatures (
    name TEXT PRIMARY KEY, statement TEXT NOT NULL, key BLOB NOT NULL, signature BLOB NOT NULL
)"""
_SCHEMA = f"""
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {RECORD_VERSION};
CREATE TABLE facts (name TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE inputs (
    tick INTEGER NOT NULL, kind TEXT NOT NULL, text TEXT NOT NULL, began_s REAL, understood TEXT
);
CREATE TABLE events (t REAL NOT NULL, json TEXT NOT NULL, fields TEXT NOT NULL);
CREATE TABLE statuses (t REAL PRIMARY KEY, json BLOB NOT NULL);
CREATE TABLE samples (t INTEGER PRIMARY KEY, json TEXT NOT NULL);
CREATE TABLE states (t INTEGER PRIMARY KEY, json TEXT NOT NULL);
CREATE TABLE reels (node TEXT PRIMARY KEY, frames BLOB NOT NULL);
CREATE TABLE segments (
    start_s INTEGER PRIMARY KEY, node TEXT NOT NULL, branch TEXT NOT NULL, exact INTEGER NOT NULL
);
CREATE TABLE origins (
    t INTEGER PRIMARY KEY, source TEXT NOT NULL, branch TEXT NOT NULL, exact INTEGER NOT NULL,
    wetted INTEGER NOT NULL
);
CREATE TABLE audio (
    utterance INTEGER PRIMARY KEY, began_s REAL NOT NULL, opus BLOB NOT NULL
);
CREATE TABLE ratings (json TEXT NOT NULL);
{SIGNATURES};
"""
ORDER_OF = {
    "inputs": "rowid",
    "events": "rowid",
    "statuses": "t",
    "samples": "t",
    "states": "t",
    "reels": "node",
    "segments": "start_s",
    "origins": "t",
    "audio": "utterance",
}
"""The tables that an exercise fills, but for `facts`, each with the column that orders its rows."""
_HOST_WAITS_S = 0.05
_NEARLY_FULL_MB = 5
Row = tuple[object, ...]
WriteFault = Literal["disk_full", "locked", "moved", "unwritable"]


class RecordWriteError(InputError):
    """A record could not be written just now, and nothing has been lost."""

    def __init__(self, path: Path, fault: WriteFault, detail: str = "") -> None:
        causes = {
            "disk_full": "the disk is full",
            "locked": "another program has it locked",
            "moved": "it has been moved, renamed or deleted",
            "unwritable": detail,
        }
        super().__init__(f"The record {path.name} cannot be written: {causes[fault]}.")
        self.fault = fault


@contextmanager
def reading(path: Path) -> Iterator[sqlite3.Connection]:
    """One consistent view of a record. Whatever goes wrong in the block is put down to damage."""
    if not path.is_file():
        raise InputError(f"{path}: there is no such record.")
    try:
        # Not opened read-only, so that SQLite can finish or undo a write that a crash cut short.
        with closing(sqlite3.connect(path)) as db:
            db.executescript("PRAGMA query_only = ON; PRAGMA trusted_schema = OFF; BEGIN")
            if db.execute("PRAGMA application_id").fetchone() != (APPLICATION_ID,):
                raise InputError(f"{path}: this is not a Fireground record.")
            if format_of(db) > RECORD_VERSION:
                raise InputError(f"{path}: this record needs a newer release of Fireground.")
            if db.execute(
                "SELECT 1 FROM sqlite_master WHERE type IN ('view', 'trigger')"
            ).fetchone():
                raise ValueError("it holds queries of its own")
            yield db
    except (sqlite3.Error, zlib.error, LookupError, TypeError, ValueError) as error:
        if is_locked(error):
            raise InputError(f"{path}: another program has this record locked.") from None
        invalid = isinstance(error, ValidationError)
        cause = "part of it is not valid" if invalid else str(error).partition("\n")[0]
        raise InputError(
            f"{path}: this is not a sound Fireground record ({cause}). {COPY_IT_AGAIN}"
        ) from None


def format_of(db: sqlite3.Connection) -> int:
    return db.execute("PRAGMA user_version").fetchone()[0]


def tables_of(db: sqlite3.Connection) -> set[str]:
    return {name for (name,) in db.execute("SELECT name FROM sqlite_master WHERE type = 'table'")}


def is_locked(error: Exception) -> bool:
    return getattr(error, "sqlite_errorname", "").startswith(("SQLITE_BUSY", "SQLITE_LOCKED"))


def write_error(path: Path, error: sqlite3.Error) -> RecordWriteError:
    if is_locked(error):
        return RecordWriteError(path, "locked")
    full = getattr(error, "sqlite_errorname", "") == "SQLITE_FULL"
    with suppress(OSError):
        full = full or shutil.disk_usage(path.parent).free < _NEARLY_FULL_MB * MEGABYTE
    return RecordWriteError(path, "disk_full" if full else "unwritable", str(error))


class RecordFile:
    """A new record, open for its exercise to write.

    While it is open it has a write-ahead log, so that readers and the writer never wait for each
    other. The log is folded into the file after every write, so a copy of the file alone is whole.
    """

    def __init__(self, path: Path) -> None:
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.touch(exist_ok=path.is_file() and not path.stat().st_size)
        except OSError as error:
            taken = "a record is never overwritten; choose another name" if path.exists() else None
            raise InputError(f"{path}: {taken or error.strerror}.") from None
        try:
            self._connect(path)
            self.db.executescript(f"BEGIN; {_SCHEMA} COMMIT")
        except sqlite3.OperationalError as error:
            raise write_error(path, error) from None

    def write(self, rows: Iterable[tuple[str, Row]]) -> None:
        """All of them, each into its table, or else none. Raises RecordWriteError."""
        if self._has_moved():
            raise RecordWriteError(self.path, "moved")
        try:
            with self.db:
                for table, row in rows:
                    marks = ",".join("?" * len(row))
                    self.db.execute(f"INSERT OR REPLACE INTO {table} VALUES ({marks})", row)
        except sqlite3.OperationalError as error:
            raise write_error(self.path, error) from None
        # The rows are safe in the log whether or not this succeeds.
        with suppress(sqlite3.OperationalError):
            self.db.execute("PRAGMA wal_checkpoint(PASSIVE)")

    def write_afresh(self) -> None:
        """Go on in a new copy: under the old name if that is free. Raises RecordWriteError."""
        old, moved = self.path, self._has_moved()
        new = unused(old.parent, old.stem, old.suffix)
        try:
            with replacing(new) as scratch:
                with closing(sqlite3.connect(scratch)) as copy:
                    self.db.backup(copy)
                self.db.close()
                # SQLite leaves these behind when their file has gone.
                for ending in ("-wal", "-shm") if moved else ():
                    Path(f"{old}{ending}").unlink(missing_ok=True)
            self._connect(new)
        except sqlite3.OperationalError as error:
            raise write_error(new, error) from None
        except OSError as error:
            raise RecordWriteError(new, "unwritable", error.strerror or "") from None

    def close(self) -> None:
        # With no log, a finished record can be read from a disc or a locked folder. If someone is
        # reading it just now, it keeps the log's mode, and is no less whole.
        with closing(self.db), suppress(sqlite3.Error):
            self.db.execute("PRAGMA journal_mode = DELETE")

    def _connect(self, path: Path) -> None:
        self.path, self._identity = path, path.stat()
        self.db = sqlite3.connect(path)
        self.db.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL")
        self.db.execute(f"PRAGMA busy_timeout = {round(1000 * _HOST_WAITS_S)}")

    def _has_moved(self) -> bool:
        try:
            return not os.path.samestat(self._identity, self.path.stat())
        except OSError:
            return True
