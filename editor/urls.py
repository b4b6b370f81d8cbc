from django.urls import URLPattern, URLResolver, include, path

from editor.views import (
    batches,
    catalogs,
    editing,
    errors,
    export,
    hints,
    imports,
    manual,
    overlap,
    start,
    targets,
    tools,
)

_tool = [
    path("", editing.tool_page, name="tool"),
    path("check/", editing.check, name="tool-check"),
    path("act/", editing.act, name="tool-act"),
    path("save/", editing.save, name="tool-save"),
    path("mentions/", batches.rename_mentions, name="tool-mentions"),
    path("reinstate/", hints.reinstate, name="hint-reinstate"),
    path("duplicate/", tools.duplicate, name="tool-duplicate"),
    path("move/", tools.move, name="tool-move"),
    path("delete/", tools.delete, name="tool-delete"),
    path("restore/", tools.restore, name="tool-restore"),
]
_catalog: list[URLPattern | URLResolver] = [
    path("", catalogs.catalog_page, name="catalog"),
    path("hints/", hints.hints_page, name="hints"),
    path("hints/next/", hints.next_hint, name="hint-next"),
    path("hints/<slug:rule_id>/fix/", batches.fix_all, name="fix-all"),
    path("undo/<slug:batch>/", batches.undo, name="batch-undo"),
    path("rules/", hints.rules_page, name="rules"),
    path("rules/<slug:rule_id>/", hints.set_level, name="rule-level"),
    path("toolbrief.toml", hints.config_file, name="config"),
    path("overlap/", overlap.overlap_page, name="overlap"),
    path("clients/", targets.clients_page, name="clients"),
    path("tokens/", targets.tokens_page, name="tokens"),
    path("import/", imports.import_page, name="catalog-import"),
    path("import/apply/", imports.apply_import, name="catalog-import-apply"),
    path("settings/", catalogs.settings_page, name="catalog-settings"),
    path("settings/save/", catalogs.save_details, name="catalog-save"),
    path("delete/", catalogs.delete, name="catalog-delete"),
    path("restore/", catalogs.restore, name="catalog-restore"),
    path("export/", export.export_page, name="export"),
    path("export/fix/", export.apply_fixes, name="export-fix"),
    path("export/<slug:format_id>/", export.download, name="download"),
    path("tools/", tools.create, name="tool-create"),
    path("tools/<int:entry_id>/", include(_tool)),
]
urlpatterns = [
    path("", start.start_page, name="start"),
    path("import/", start.import_catalog, name="import"),
    path("catalogs/", start.create, name="catalog-create"),
    path("catalogs/<int:catalog_id>/", include(_catalog)),
    path("help/", manual.guide, name="guide"),
    path("help/rules/<slug:rule_id>/", manual.rule_page, name="rule"),
    path("healthz", errors.health, name="health"),
]

handler400 = errors.bad_request
handler404 = errors.not_found
handler500 = errors.server_error
