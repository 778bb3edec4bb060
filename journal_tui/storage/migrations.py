"""The file format's version, and the way from each older one to the next."""

from collections.abc import Callable

from peewee import SqliteDatabase

APPLICATION_ID = 0x4A545549  # "JTUI"
FORMAT_VERSION = 1

MIGRATIONS: dict[int, Callable[[SqliteDatabase], None]] = {}
"""By the version that each upgrades from."""
