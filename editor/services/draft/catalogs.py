"""Making, describing and deleting catalogs."""

from collections.abc import Collection
from importlib.resources import files

from django.contrib.auth.models import User
from django.db import transaction
from django.utils import timezone

from editor.core.catalog_size import check_catalog_size
from editor.core.clients.table import all_clients
from editor.core.errors import InputError
from editor.core.form.values import as_shown, retyped
from editor.core.i18n import gettext
from editor.core.jsondoc.codec import compact
from editor.core.jsondoc.values import JsonObject
from editor.core.merging.conflicts import Merger
from editor.core.merging.versions import Version
from editor.core.parsing import read_text
from editor.core.renames.upstream import with_records
from editor.core.toolset import Toolset
from editor.models import Catalog, EventKind, Role, Severity, Source
from editor.services.access import visible_catalogs
from editor.services.draft.tools import append_tools
from editor.services.review.policy_events import record_policy
from editor.services.saving import Basis, ConflictError, MergedError, check_text, record_event, writing, writing_from

DETAILS = ("name", "server_name", "instructions")
"""The fields that the settings page saves automatically."""
MAX_APPROVALS = 10
_POLICY = ("approvals_needed", "blocking_level", "releases_are_public")


@transaction.atomic
def create_catalog(
    name: str, toolset: Toolset, owner: User | None = None, *, imported: bool = True, unpicked: Collection[str] = ()
) -> Catalog:
    """`unpicked` names the toolset's tools to leave out."""
    check_text(name, toolset.server, toolset.instructions)
    check_catalog_size(toolset)
    catalog = Catalog.objects.create(
        name=as_shown(name),
        server_name=toolset.server,
        instructions=toolset.instructions,
        envelope=compact(with_records(dict(toolset.envelope), {})),
        upstream_instructions=toolset.instructions,
        unpicked=" ".join(sorted(unpicked)),
    )
    record_creation(owner, catalog)
    raws = [tool.raw for tool in toolset.tools if tool.name not in unpicked]
    if imported:
        with writing_from(owner, catalog, Source.IMPORT):
            append_tools(owner, catalog, raws, source=toolset)
    else:
        append_tools(owner, catalog, raws)
    return catalog


def record_creation(owner: User | None, catalog: Catalog) -> None:
    """Gives a new catalog its owner and the first line of its history."""
    if owner:
        catalog.memberships.create(user=owner, role=Role.OWNER)
    no_details = dict.fromkeys(DETAILS, "")
    record_event(owner, catalog, EventKind.DETAILS, change=compact([no_details, details_of(catalog)]))


def unused_name(user: User | None, name: str) -> str:
    """The name, with a number after it if one of the user's catalogs has it already."""
    taken = set(visible_catalogs(user).filter(name__startswith=name).values_list("name", flat=True))
    candidate, number = name, 1
    while candidate in taken:
        number += 1
        candidate = f"{name} {number}"
    return candidate


def sample_toolset() -> Toolset:
    return read_text(files("editor").joinpath("sample.json").read_text("utf-8")).toolset


def create_sample(owner: User | None) -> Catalog:
    return create_catalog(gettext("Bookshop (sample)"), sample_toolset(), owner)


def details_of(catalog: Catalog) -> JsonObject:
    return {field: getattr(catalog, field) for field in DETAILS}


def save_details(actor: User | None, catalog: Catalog, typed: dict[str, str], base: JsonObject, basis: Basis) -> int:
    """Returns the details' revision number. `base` holds the details that the page opened with."""
    check_text(*map(as_shown, typed.values()))
    with writing(actor, catalog):
        theirs = details_of(catalog)
        details = {field: retyped(stored, as_shown(typed.get(field, str(stored)))) for field, stored in theirs.items()}
        is_stale = basis.revision != catalog.details_revision and basis.page != catalog.details_page
        if is_stale:
            _check_up_to_date(catalog, base, details, basis)
        if details != theirs:
            catalog.details_revision += 1
            catalog.details_page = basis.page
            for field, value in details.items():
                setattr(catalog, field, value)
            catalog.save(update_fields=[*DETAILS, "details_revision", "details_page"])
            record_event(actor, catalog, EventKind.DETAILS, change=compact([theirs, details]))
    return catalog.details_revision


def set_instructions(actor: User | None, catalog: Catalog, instructions: str) -> None:
    """Saves over the current instructions. The caller holds the lock."""
    save_details(actor, catalog, {"instructions": instructions}, {}, Basis(catalog.details_revision))


def _check_up_to_date(catalog: Catalog, base: JsonObject, details: JsonObject, basis: Basis) -> None:
    merger = Merger(basis.choices_for(catalog.details_revision))
    # The sides are compared as a page shows them, since a browser changes line breaks.
    sides = (base, details, details_of(catalog))
    was, mine, theirs = ({field: as_shown(str(side.get(field, ""))) for field in DETAILS} for side in sides)
    result = merger.merge(was, mine, theirs)
    if not merger.is_settled:
        raise ConflictError(catalog.details_revision, merger.conflicts)
    if result != mine:
        raise MergedError(catalog.details_revision, Version(result, {}, {}))


def set_clients(actor: User | None, catalog: Catalog, clients: list[str]) -> None:
    with writing(actor, catalog):
        catalog.clients = " ".join(name for name in all_clients() if name in clients)
        catalog.save(update_fields=["clients"])


def set_token_budget(actor: User | None, catalog: Catalog, budget: int) -> None:
    with writing(actor, catalog):
        catalog.token_budget = budget
        catalog.save(update_fields=["token_budget"])


def set_source(actor: User | None, catalog: Catalog, url: str, arguments: list[str]) -> None:
    with writing(actor, catalog):
        catalog.source_url = url
        catalog.source_arguments = compact(arguments)
        catalog.save(update_fields=["source_url", "source_arguments"])


def set_policy(actor: User | None, catalog: Catalog, approvals: int, blocking_level: str, public: bool) -> None:
    if not 0 <= approvals <= MAX_APPROVALS or blocking_level not in ("", *Severity.values):
        raise InputError(
            gettext("A policy asks for 0 to 10 approvals, and blocks on errors, warnings, info or nothing.")
        )
    with writing(actor, catalog, Role.OWNER):
        old = {field: getattr(catalog, field) for field in _POLICY}
        catalog.approvals_needed = approvals
        catalog.blocking_level = blocking_level
        catalog.releases_are_public = public
        catalog.save(update_fields=_POLICY)
        record_policy(actor, catalog, old, {field: getattr(catalog, field) for field in _POLICY})


def set_deleted(actor: User | None, catalog: Catalog, deleted: bool) -> None:
    with writing(actor, catalog, Role.OWNER):
        Catalog.objects.filter(pk=catalog.pk).update(deleted_at=timezone.now() if deleted else None)
