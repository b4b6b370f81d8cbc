"""Making, describing and deleting catalogs."""

from importlib.resources import files

from django.db import transaction
from django.utils import timezone

from editor.core.clients.table import all_clients
from editor.core.form.values import as_shown, retyped
from editor.core.jsontext import JsonObject, check_size, compact
from editor.core.merging import differences, merged
from editor.core.reading import read_text
from editor.core.tool import Toolset
from editor.models import Catalog
from editor.services.saving import ConflictError, Origin, writing
from editor.services.tools import append_tools

DETAILS = ("name", "server_name", "instructions")


@transaction.atomic
def create_catalog(name: str, toolset: Toolset, *, imported: bool = True) -> Catalog:
    check_size([name, toolset.server, toolset.instructions])
    catalog = Catalog.objects.create(
        name=as_shown(name),
        server_name=toolset.server,
        instructions=toolset.instructions,
        envelope=compact(toolset.envelope),
    )
    append_tools(catalog, [tool.raw for tool in toolset.tools], imported=imported)
    return catalog


def create_sample() -> Catalog:
    return create_catalog(
        "Bookshop (sample)", read_text(files("editor").joinpath("sample.json").read_text("utf-8")).toolset
    )


def details_of(catalog: Catalog) -> JsonObject:
    return {field: getattr(catalog, field) for field in DETAILS}


def save_details(catalog: Catalog, typed: dict[str, str], base: JsonObject, origin: Origin) -> int:
    """`base` holds the details that the page opened with."""
    check_size(typed)
    with writing(catalog):
        catalog.refresh_from_db()
        theirs = details_of(catalog)
        mine = {field: retyped(stored, as_shown(typed.get(field, str(stored)))) for field, stored in theirs.items()}
        is_stale = origin.revision != catalog.details_revision and origin.page != catalog.details_page
        if is_stale and mine != theirs:
            raise ConflictError(catalog.details_revision, differences(base, mine, theirs))
        if (details := merged(mine, theirs, origin.from_theirs)) != theirs:
            catalog.details_revision += 1
            Catalog.objects.filter(pk=catalog.pk).update(
                **details, details_revision=catalog.details_revision, details_page=origin.page
            )
    return catalog.details_revision


def set_clients(catalog: Catalog, clients: list[str]) -> None:
    with writing(catalog):
        catalog.clients = " ".join(name for name in all_clients() if name in clients)
        catalog.save(update_fields=["clients"])


def set_token_budget(catalog: Catalog, budget: int) -> None:
    with writing(catalog):
        catalog.token_budget = budget
        catalog.save(update_fields=["token_budget"])


def set_deleted(catalog: Catalog, deleted: bool) -> None:
    Catalog.objects.filter(pk=catalog.pk).update(deleted_at=timezone.now() if deleted else None)
