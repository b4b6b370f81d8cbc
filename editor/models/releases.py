"""Releases, which share the text that they have in common.

A manifest is cut into pieces, one for each tool, and a release stores only the pieces that the last one lacks. It
lists all of its own pieces, so reading it takes no other release and no export code.
"""

import json
import re
from collections.abc import Iterable, Iterator

from django.contrib.auth.models import User
from django.db import models

from editor.core.i18n import gettext
from editor.core.jsondoc.codec import compact
from editor.models.catalogs import Catalog

# Where texts are cut decides only how much is shared: the pieces join to the same text wherever that is.
_END_OF_A_TOOL = re.compile(r"\n    }")
_EVERY_FIFTIETH_ENTRY = re.compile(r"\[\d*[05]0,")


class ReleasePiece(models.Model):
    """A part of the text of one or more releases. It is never changed once made."""

    catalog = models.ForeignKey(Catalog, models.CASCADE, related_name="+")
    text = models.TextField()

    def __str__(self) -> str:
        return f"Piece {self.pk}"


class Release(models.Model):
    """A numbered version of a catalog. It is never changed once made."""

    catalog = models.ForeignKey(Catalog, models.CASCADE, related_name="releases")
    number = models.PositiveIntegerField()
    # As JSON: the pieces of `manifest` and of `revisions`, in order, as [first id, last id] for each run of ids.
    manifest_pieces = models.TextField(db_default="[]", default="[]")
    revision_pieces = models.TextField(db_default="[]", default="[]")
    # Releases made before there were pieces hold the two texts here, and a copy of the server's details.
    # In all others these are empty.
    whole_manifest = models.TextField(db_column="manifest")
    whole_revisions = models.TextField(db_column="revisions")
    details = models.TextField()
    # The manifest's SHA-256.
    digest = models.CharField(max_length=64)
    # As JSON: the names of the tools by kind of change, and the approvers' names.
    summary = models.TextField()
    approvers = models.TextField()
    note = models.TextField(blank=True)
    author = models.ForeignKey(User, models.PROTECT, null=True, blank=True, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)

    LARGE_FIELDS = ("manifest_pieces", "revision_pieces", "whole_manifest", "whole_revisions", "details")
    """What a list of releases need not load."""

    class Meta:
        ordering = ["-number"]
        constraints = [models.UniqueConstraint(fields=["catalog", "number"], name="one_release_a_number")]

    def __str__(self) -> str:
        return gettext("Release {number}").format(number=self.number)

    @property
    def manifest(self) -> str:
        """The MCP manifest, byte for byte. It is read from the database at each use."""
        return "".join(piece.text for piece in _pieces(self.manifest_pieces)) or self.whole_manifest

    @property
    def revisions(self) -> str:
        """As JSON: [entry id, revision number, content digest] for each tool, in order."""
        return "".join(piece.text for piece in _pieces(self.revision_pieces)) or self.whole_revisions

    def store_texts(self, manifest: str, revisions: str, last: "Release | None") -> None:
        """Saves the pieces that the last release lacks. The caller then saves this one, in the same transaction."""
        self.manifest_pieces = self._store(_cut(manifest, _END_OF_A_TOOL), last.manifest_pieces if last else "[]")
        self.revision_pieces = self._store(
            _cut(revisions, _EVERY_FIFTIETH_ENTRY), last.revision_pieces if last else "[]"
        )

    def _store(self, texts: Iterable[str], last_runs: str) -> str:
        by_text = {piece.text: piece for piece in _pieces(last_runs)}
        pieces = [by_text.get(text) or ReleasePiece(catalog=self.catalog, text=text) for text in texts]
        ReleasePiece.objects.bulk_create([piece for piece in pieces if piece.pk is None], batch_size=500)
        runs: list[list[int]] = []
        for piece in pieces:
            if runs and runs[-1][1] + 1 == piece.pk:
                runs[-1][1] = piece.pk
            else:
                runs.append([piece.pk, piece.pk])
        return compact(runs)


def _cut(text: str, boundary: re.Pattern[str]) -> Iterator[str]:
    start = 0
    for match in boundary.finditer(text):
        yield text[start : match.start()]
        start = match.start()
    yield text[start:]


def _pieces(runs: str) -> list[ReleasePiece]:
    ids = [each for first, last in json.loads(runs) for each in range(first, last + 1)]
    by_id = ReleasePiece.objects.in_bulk(ids)
    return [by_id[each] for each in ids]
