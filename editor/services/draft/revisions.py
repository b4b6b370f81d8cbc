"""Reads tools from their stored revisions."""

import hashlib
from collections.abc import Mapping

from django.db.models import F, QuerySet

from editor.core.jsondoc.codec import to_utf8
from editor.core.stored_tool import StoredTool
from editor.core.tool import Tool
from editor.models import Catalog, Revision


def digest_of(content: str) -> str:
    return hashlib.sha256(to_utf8(content)).hexdigest()


def head_revisions(catalog: Catalog) -> QuerySet[Revision]:
    """The newest revision of each entry, deleted entries included."""
    return Revision.objects.filter(entry__catalog=catalog, number=F("entry__head_number"))


def load_tools(digests: Mapping[int, str], loaded: Mapping[str, Tool]) -> dict[int, Tool]:
    """For each entry id, the tool with the given digest. `loaded` holds, by digest, tools that need no reading."""
    missing = {entry_id: digest for entry_id, digest in digests.items() if digest not in loaded}
    rows = Revision.objects.filter(entry__in=missing, digest__in=missing.values()).values_list("digest", "content")
    read = {digest: StoredTool.from_json(content) for digest, content in rows}
    return {entry_id: loaded.get(digest) or read[digest] for entry_id, digest in digests.items()}
