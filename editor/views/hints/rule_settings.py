"""The level of each rule in a catalog, and the config file that carries these settings to `toolbrief lint`."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST, require_safe

from editor.core.i18n import gettext
from editor.core.lint.config import FILE_NAME
from editor.core.lint.levels import LEVELS
from editor.core.lint.registry import all_rules
from editor.forms.base import cleaned
from editor.forms.hints import RuleLevelForm
from editor.models.choices import Role
from editor.services.draft.snapshots import snapshot_of
from editor.services.hints import hint_settings
from editor.views.common.lookups import find_catalog, signed_in
from editor.views.common.responses import as_download
from editor.views.hints.count import with_recount


@require_safe
def rules_page(request: HttpRequest, catalog_id: int) -> HttpResponse:
    catalog = find_catalog(request, catalog_id)
    chosen_levels = snapshot_of(catalog).hint_settings.levels
    rules = [(rule, chosen_levels.get(rule.id, "")) for rule in all_rules().values()]
    return render(request, "hints/rules.html", {"catalog": catalog, "rules": rules, "levels": LEVELS})


@require_POST
def set_level(request: HttpRequest, catalog_id: int, rule_id: str) -> HttpResponse:
    catalog = find_catalog(request, catalog_id, Role.OWNER)
    hint_settings.set_level(signed_in(request), catalog, rule_id, cleaned(RuleLevelForm(request.POST))["level"])
    return with_recount(HttpResponse(gettext("Saved")))


@require_safe
def config_file(request: HttpRequest, catalog_id: int) -> HttpResponse:
    text = hint_settings.config_file(find_catalog(request, catalog_id))
    return as_download(text, "application/toml", FILE_NAME)
