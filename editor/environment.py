"""Reads the environment variables, and raises InputError for a value that is not valid."""

import os
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import dj_database_url

from editor.core.errors import InputError

# IMMEDIATE makes concurrent writers queue instead of failing; FULL keeps commits through a power cut.
_SQLITE_OPTIONS = {
    "transaction_mode": "IMMEDIATE",
    "timeout": 20,
    "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
}


def team_mode() -> bool:
    """A value that is not understood must not leave a team's server without sign-in."""
    value = os.environ.get("TOOLBRIEF_TEAM", "").strip().lower()
    if value not in ("", "0", "false", "1", "true"):
        raise InputError(f"TOOLBRIEF_TEAM must be 1 or 0, not {value}.")
    return value in ("1", "true")


def public_url() -> str:
    url = os.environ.get("TOOLBRIEF_URL", "").rstrip("/")
    parts = urlsplit(url)
    if url and (parts.scheme not in ("http", "https") or not parts.hostname or parts.path):
        raise InputError(f"TOOLBRIEF_URL must be like https://tools.example.com, with no path, not {url}.")
    return url


def database(folder: Path) -> dict[str, Any]:
    """Django's settings for the database at DATABASE_URL, or else for an SQLite file in the data folder."""
    url = os.environ.get("DATABASE_URL")
    config: dict[str, Any] = {"ENGINE": "django.db.backends.sqlite3", "NAME": folder / "toolbrief.sqlite3"}
    if url:
        try:
            config = dict(dj_database_url.parse(url))
        except ValueError:
            config = {}
    engine = str(config.get("ENGINE"))
    if engine.endswith("sqlite3"):
        return config | {"CONN_MAX_AGE": None, "OPTIONS": _SQLITE_OPTIONS}
    if engine.endswith("postgresql"):
        return config | {"CONN_MAX_AGE": None, "CONN_HEALTH_CHECKS": True, "DISABLE_SERVER_SIDE_CURSORS": True}
    raise InputError("DATABASE_URL must be like postgres://USER:PASSWORD@HOST/NAME or sqlite:////PATH.")
