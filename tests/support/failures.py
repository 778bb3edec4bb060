"""Making a journal unwritable in ways that stop even root."""

import os
import sqlite3
from contextlib import closing, contextmanager


@contextmanager
def locked(path):
    with closing(sqlite3.connect(path, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        yield


@contextmanager
def unwritable(store):
    store.run("PRAGMA query_only = on")
    try:
        yield
    finally:
        store.run("PRAGMA query_only = off")


@contextmanager
def unprivileged():
    """Root ignores permissions, so it becomes nobody for a while."""
    root = os.name == "posix" and os.geteuid() == 0
    if root:
        os.setresuid(65534, 65534, 0)
    try:
        yield
    finally:
        if root:
            os.setresuid(0, 0, 0)


def dump(path):
    with closing(sqlite3.connect(path)) as db:
        return list(db.iterdump())


def scribble(path, table="entry"):
    """Over the root page of a table. No one may have the file open."""
    with closing(sqlite3.connect(path)) as db:
        (page,) = db.execute("SELECT rootpage FROM sqlite_master WHERE name = ?", (table,)).fetchone()
    with path.open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(b"\xa5" * 4096)
