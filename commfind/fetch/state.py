"""The progress of a fetch: a hidden SQLite file in which each page is saved together with the place of the next."""

import json
import sqlite3
import zlib
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from commfind.errors import CommfindError
from commfind.fetch.api import Page, Parameters
from commfind.fetch.query import json_lines
from commfind.ingest.conventions.fields import without_url
from commfind.ingest.linking.identifiers import DELETED_WORK

STATE_FILE = ".fetch.sqlite"
_SCHEMA = """
    PRAGMA locking_mode = EXCLUSIVE;
    PRAGMA journal_mode = DELETE;
    BEGIN EXCLUSIVE;
    CREATE TABLE IF NOT EXISTS facts (name TEXT PRIMARY KEY, value TEXT);
    CREATE TABLE IF NOT EXISTS requests (number INTEGER PRIMARY KEY, parameters TEXT);
    CREATE TABLE IF NOT EXISTS works (id TEXT PRIMARY KEY, seed INTEGER) WITHOUT ROWID;
    CREATE TABLE IF NOT EXISTS cited (id TEXT PRIMARY KEY) WITHOUT ROWID;
    CREATE TABLE IF NOT EXISTS pages (lines BLOB);
    COMMIT;
"""


class State:
    """Every method that writes is one transaction, so an interruption loses at most the pages in flight."""

    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database

    def fact(self, name: str) -> Any:
        found = self._database.execute("SELECT value FROM facts WHERE name = ?", [name]).fetchone()
        return json.loads(found[0]) if found else None

    def begin(self, requests: Sequence[Parameters], **facts: Any) -> None:
        """Queue the requests of a step, and note the facts that say so."""
        with self._database as database:
            database.executemany("INSERT INTO requests (parameters) VALUES (?)", ([json.dumps(r)] for r in requests))
            database.executemany("REPLACE INTO facts VALUES (?, ?)", ((k, json.dumps(v)) for k, v in facts.items()))

    def pending(self, most: int) -> list[tuple[int, Parameters]]:
        rows = self._database.execute("SELECT number, parameters FROM requests ORDER BY number LIMIT ?", [most])
        return [(number, json.loads(parameters)) for number, parameters in rows]

    def save(self, number: int, parameters: Parameters, page: Page, seeds: bool) -> int:
        """Keep the page's new works and count them. The request moves on to its next page, or is done."""
        with self._database as database:
            insert = "INSERT OR IGNORE INTO works VALUES (?, ?)"
            new = [work for work in page.works if database.execute(insert, [without_url(work["id"]), seeds]).rowcount]
            if new:
                database.execute("INSERT INTO pages VALUES (?)", [zlib.compress(json_lines(new))])
            if seeds:
                cited = {without_url(id_) for work in new for id_ in work.get("referenced_works") or []} - {
                    DELETED_WORK
                }
                database.executemany("INSERT OR IGNORE INTO cited VALUES (?)", ([id_] for id_ in cited))
            if "cursor" in parameters and page.next_cursor and page.works:
                following = json.dumps(parameters | {"cursor": page.next_cursor})
                database.execute("UPDATE requests SET parameters = ? WHERE number = ?", [following, number])
            else:
                database.execute("DELETE FROM requests WHERE number = ?", [number])
        return len(new)

    def works(self) -> int:
        return self._database.execute("SELECT count(*) FROM works").fetchone()[0]

    def seeds(self) -> list[str]:
        return [id_ for (id_,) in self._database.execute("SELECT id FROM works WHERE seed ORDER BY id")]

    def missing(self) -> list[str]:
        """The works that seeds cite and that have not been fetched."""
        rows = self._database.execute("SELECT id FROM cited WHERE id NOT IN (SELECT id FROM works) ORDER BY id")
        return [id_ for (id_,) in rows]

    def pages(self) -> Iterator[bytes]:
        return (zlib.decompress(lines) for (lines,) in self._database.execute("SELECT lines FROM pages"))

    def shrink(self) -> None:
        """Give back the room of everything but the facts."""
        self._database.executescript("DELETE FROM pages; DELETE FROM works; DELETE FROM cited; VACUUM;")


@contextmanager
def open_state(folder: Path) -> Iterator[State]:
    """The folder's state, locked against a second fetch."""
    folder.mkdir(parents=True, exist_ok=True)
    try:
        with closing(sqlite3.connect(folder / STATE_FILE, timeout=0)) as database:
            database.executescript(_SCHEMA)
            yield State(database)
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            raise CommfindError(f"Another fetch is writing to {folder}. Let it finish.") from None
        raise CommfindError(f"{folder / STATE_FILE}: {error}. Make room, or fetch into another folder.") from None
