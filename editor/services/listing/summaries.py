"""Stores figures about a catalog under a stamp of what they were worked out from. Outdated figures are ignored.

No write has to clear a summary, and two processes need no lock: at worst, one stores figures that are already old.
"""

import hashlib
import json
from collections.abc import Iterable, Mapping
from importlib.metadata import version
from pathlib import Path
from typing import Any

from editor.models import Catalog, Summary

# The libraries whose answers the rules depend on.
_LIBRARIES = ("jsonschema", "jsonschema-rs", "PyStemmer", "regress")


def _code_version() -> str:
    """Changes with the rules, their word lists and the code of review, without anyone having to remember it."""
    digest = hashlib.sha256(" ".join(map(version, _LIBRARIES)).encode())
    package = Path(__file__).parents[2]
    for path in sorted([*package.glob("core/**/*"), *package.glob("services/**/*")]):
        if path.suffix in (".py", ".toml", ".json"):
            digest.update(path.read_bytes())
    return digest.hexdigest()[:16]


# Read at the start, because an upgrade may replace the files under a running server.
CODE_VERSION = _code_version()


def stamp_of(catalog: Catalog, *more: object) -> str:
    """Every write moves `updated_at`. `more` is whatever else the figures depend on.

    Read `catalog` before the data that is summarised. A write in between then leaves an old stamp, never old figures.
    """
    return json.dumps([CODE_VERSION, catalog.updated_at.timestamp(), *more])


def stamps_of(catalogs: Iterable[Catalog]) -> dict[int, str]:
    return {catalog.pk: stamp_of(catalog) for catalog in catalogs}


def current_figures(kind: str, stamps: Mapping[int, str]) -> dict[int, Any]:
    """Takes stamps by catalog id, and gives the figures of those catalogs whose summary has that stamp."""
    rows = Summary.objects.filter(kind=kind, catalog__in=stamps).values_list("catalog", "stamp", "figures")
    return {catalog_id: json.loads(figures) for catalog_id, stamp, figures in rows if stamp == stamps[catalog_id]}


def store_figures(kind: str, catalog: Catalog, stamp: str, figures: object) -> None:
    Summary.objects.bulk_create(
        [Summary(catalog=catalog, kind=kind, stamp=stamp, figures=json.dumps(figures))],
        update_conflicts=True,
        unique_fields=["catalog", "kind"],
        update_fields=["stamp", "figures"],
    )
