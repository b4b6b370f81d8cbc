"""The step between reading an OpenAPI document and importing it, in which the user picks operations."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django_htmx.http import retarget

from editor.core.parsing import Reading
from editor.core.parsing.openapi import Api
from editor.services.importing.import_plans import Plan
from editor.services.importing.picking import groups_to_pick

# A longer list begins with its groups folded.
_MAX_ROWS_UNFOLDED = 24
# Among more groups than this, a person looks one up by its name.
_MAX_GROUPS_IN_OWN_ORDER = 12
# Longer notices would push the operations off the screen, so they begin folded.
_MAX_NOTICE_CHARACTERS = 400


def picker_context(reading: Reading, api: Api, plan: Plan | None = None) -> dict[str, object]:
    groups = groups_to_pick(api, plan)
    if len(groups) > _MAX_GROUPS_IN_OWN_ORDER:
        groups.sort(key=lambda group: (not group.name, group.name.casefold()))
    return {
        "reading": reading,
        "are_notices_folded": sum(map(len, reading.notices)) > _MAX_NOTICE_CHARACTERS,
        "groups": groups,
        "is_unfolded": len(groups) == 1 or len(api.tools) <= _MAX_ROWS_UNFOLDED,
        # Where all are new, the mark would be on every row.
        "marks_new": any(group.new_count < len(group.rows) for group in groups),
    }


def show_picker(request: HttpRequest, context: dict[str, object]) -> HttpResponse:
    return retarget(render(request, "start/_picker.html", context), "#picker")
