"""Catalogs, their tools and the tools' revisions.

JSON is stored as text, because a database's JSON type may reorder keys and rewrite numbers.
"""

import json

from django.contrib.auth.models import User
from django.db import models
from django.urls import reverse

from editor.core.i18n import gettext
from editor.core.jsondoc.codec import compact
from editor.core.jsondoc.values import JsonObject
from editor.core.renames.former_names import FormerName
from editor.models.choices import EventKind, Severity, Source


class Catalog(models.Model):
    name = models.TextField()
    server_name = models.TextField(blank=True)
    instructions = models.TextField(blank=True)
    # As JSON: whatever the imported manifest held beside its tools, server name and instructions.
    envelope = models.TextField(default="{}")
    # These detect conflicting saves of the name, server name and instructions, as a Revision's number and page do.
    details_revision = models.PositiveIntegerField(default=1)
    details_page = models.CharField(max_length=40, blank=True)
    # Rule ids to a severity or "off", as JSON; only those that differ from the default.
    rule_levels = models.TextField(default="{}")
    # Client ids, separated by spaces.
    clients = models.TextField(blank=True)
    # Zero means no budget.
    token_budget = models.PositiveIntegerField(default=0)
    # Where it was last pulled from, less anything that could be a credential; and the instructions that came with it.
    source_url = models.TextField(blank=True)
    upstream_instructions = models.TextField(blank=True)
    # As JSON: the `--url` and `--header` arguments that repeat that pull, with variables in place of credentials.
    source_arguments = models.TextField(db_default="[]", default="[]")
    # A hash of the command that `serve -- COMMAND` opens this catalog for; see services/source/local_servers.py.
    command_digest = models.CharField(max_length=64, blank=True, db_default="", default="")
    # The tool names of the OpenAPI operations that were left out of an import, separated by spaces.
    unpicked = models.TextField(blank=True, db_default="", default="")
    approvals_needed = models.PositiveSmallIntegerField(default=1)
    # Open hints of this severity or graver block a release; empty for none.
    blocking_level = models.CharField(max_length=10, choices=Severity, default=Severity.ERROR, blank=True)
    releases_are_public = models.BooleanField(default=False)
    # Digests of the last import's form and of its outcome. They show when the same form is sent twice.
    last_import = models.CharField(max_length=128, blank=True, db_default="", default="")
    created_at = models.DateTimeField(auto_now_add=True)
    updated_at = models.DateTimeField(auto_now=True)
    deleted_at = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        return self.name.strip() or gettext("Untitled catalog")

    def get_absolute_url(self) -> str:
        return reverse("catalog", args=[self.pk])


class Entry(models.Model):
    """A tool's place in a catalog. It outlasts renames; the content is in its revisions."""

    catalog = models.ForeignKey(Catalog, models.CASCADE, related_name="entries")
    position = models.PositiveIntegerField()
    # The number and content digest of the newest revision.
    head_number = models.PositiveIntegerField(default=1)
    head_digest = models.CharField(max_length=64)
    # The tool as the server last gave it; empty if the server is not known to have it.
    upstream = models.TextField(blank=True)
    # What `upstream` was when the server dropped the tool. It is the base of the merge if the tool comes back.
    dropped_upstream = models.TextField(blank=True, db_default="", default="")
    # A newer version than `upstream`, which came while the tool was deleted here, and so has not been merged.
    unmerged_upstream = models.TextField(blank=True, db_default="", default="")
    # As JSON: the tool's present name and its record from core/renames/upstream.py. Empty if nothing is renamed.
    renames = models.TextField(blank=True)
    # As JSON: the names that the tool and its parameters have had, from core/renames/former_names.py.
    former_names = models.TextField(blank=True, db_default="", default="")
    deleted_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        ordering = ["position", "pk"]

    def __str__(self) -> str:
        return f"Tool {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("tool", args=[self.catalog_id, self.pk])

    @property
    def upstream_raw(self) -> JsonObject | None:
        raw: JsonObject | None = json.loads(self.upstream or "null")
        return raw

    @property
    def last_upstream(self) -> JsonObject | None:
        """The server's last version, even if it has dropped the tool since."""
        raw: JsonObject | None = json.loads(self.upstream or self.dropped_upstream or "null")
        return raw

    @property
    def upstream_names(self) -> JsonObject:
        """The upstream's names for whatever has been renamed here."""
        record: JsonObject = json.loads(self.renames)[1] if self.renames else {}
        return record

    def set_upstream_names(self, name: str, record: JsonObject) -> None:
        self.renames = compact([name, record]) if record else ""

    @property
    def former(self) -> list[FormerName]:
        return [FormerName(*fields) for fields in json.loads(self.former_names or "[]")]

    def set_former(self, names: list[FormerName]) -> None:
        self.former_names = compact(names) if names else ""

    def head(self) -> "Revision":
        return self.revisions.get(number=self.head_number)


class Revision(models.Model):
    """One save of a tool. It is never changed afterwards."""

    entry = models.ForeignKey(Entry, models.CASCADE, related_name="revisions")
    number = models.PositiveIntegerField()
    content = models.TextField()
    digest = models.CharField(max_length=64)
    # What was typed but could not go into the tool, such as half-written JSON.
    unfinished = models.TextField(default="{}")
    # The open page that saved it: a page never conflicts with its own saves, even if their answers were lost.
    page = models.CharField(max_length=40, blank=True)
    source = models.CharField(max_length=10, choices=Source, blank=True, db_default="", default="")
    # For an accepted suggestion, which model wrote it, as in models/suggestions.py; otherwise empty.
    origin = models.TextField(blank=True, db_default="", default="")
    author = models.ForeignKey(User, models.PROTECT, null=True, blank=True, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["entry", "number"], name="one_revision_a_number")]

    def __str__(self) -> str:
        return f"Revision {self.number} of tool {self.entry_id}"

    @property
    def raw(self) -> JsonObject:
        raw: JsonObject = json.loads(self.content)
        return raw

    @property
    def unfinished_texts(self) -> dict[str, str]:
        texts: dict[str, str] = json.loads(self.unfinished)
        return texts


class Event(models.Model):
    """A change that is not a revision: see EventKind."""

    catalog = models.ForeignKey(Catalog, models.CASCADE, related_name="events")
    entry = models.ForeignKey(Entry, models.CASCADE, null=True, blank=True, related_name="+")
    kind = models.CharField(max_length=10, choices=EventKind)
    # For DETAILS, POLICY and ROLE, as JSON: the values before and after.
    change = models.TextField(blank=True)
    source = models.CharField(max_length=10, choices=Source, blank=True, db_default="", default="")
    author = models.ForeignKey(User, models.PROTECT, null=True, blank=True, related_name="+")
    # The number of the release that was the latest then; 0 before the first.
    since_release = models.PositiveIntegerField()
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.kind
