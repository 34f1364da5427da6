"""Upgrades of a game's file, from each format to the next.

A migration is never edited once released. It works on plain JSON and imports nothing of the game,
whose types will have moved on by the time it runs.
"""

import sqlite3
from collections.abc import Callable, Iterator
from typing import Any
from zlib import crc32

import msgspec


def store_rule_constants(db: sqlite3.Connection) -> None:
    """Games of format 1 were all played by these numbers, and did not say so."""
    constants = {
        "full_deck": 40,
        "max_deck": 52,
        "min_deck": 1,
        "right_accusation": -1,
        "wrong_accusation": 1,
        "final_master": -1,
        "rounds": 3,
        "max_refusals": 20,
    }
    for number, meta, action in _rows(db, "create_game"):
        _rewrite(db, number, meta, action | {"constants": constants})


FORMAT = 6
"""Raised once for a release that stores anything new, so that older releases refuse its files."""

MIGRATIONS: dict[int, Callable[[sqlite3.Connection], None]] = {2: store_rule_constants}
"""By the format that each leads to. A format that only adds fields and verbs needs none."""


def format_of(db: sqlite3.Connection) -> int:
    version: int = db.execute("PRAGMA user_version").fetchone()[0]
    return version


def upgrade(db: sqlite3.Connection) -> None:
    """Run the migrations that the file lacks and stamp it, all in one transaction."""
    if (found := format_of(db)) < FORMAT:
        with db:
            db.execute("BEGIN IMMEDIATE")
            for leads_to, migration in sorted(MIGRATIONS.items()):
                if leads_to > found:
                    migration(db)
            db.execute(f"PRAGMA user_version = {FORMAT}")


def with_checksum(value: object) -> tuple[str, int]:
    """A value as it is stored: its JSON, and the checksum of that."""
    json = msgspec.json.encode(value)
    return json.decode(), crc32(json)


def _rows(db: sqlite3.Connection, *verbs: str) -> Iterator[tuple[int, Any, Any]]:
    for number, json in db.execute("SELECT number, json FROM journal ORDER BY number").fetchall():
        meta, action = msgspec.json.decode(json)
        if action["do"] in verbs:
            yield number, meta, action


def _rewrite(db: sqlite3.Connection, number: int, meta: Any, action: Any) -> None:
    query = "UPDATE journal SET json = ?, crc = ? WHERE number = ?"
    db.execute(query, (*with_checksum([meta, action]), number))
