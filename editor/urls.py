"""Every address, grouped by the tab that it belongs to."""

from django.contrib.auth.decorators import login_not_required
from django.urls import URLPattern, URLResolver, include, path, re_path
from django.views.i18n import set_language

from editor.views import api, catalog_settings, errors, help, search
from editor.views.accounts import account, admin, inbox
from editor.views.editor import page as editor_page
from editor.views.editor import renames, sample_result
from editor.views.editor import saving as editor_saving
from editor.views.export import by_hand, connect, downloads, local_server, source_code
from editor.views.hints import (
    bulk_fixes,
    clients,
    count,
    pairs,
    parameters,
    rule_settings,
    suggestion_cards,
    suggestions,
    try_suggestions,
)
from editor.views.hints import page as hints_page
from editor.views.review import changes, history, releases, threads
from editor.views.start import page as start_page
from editor.views.start import pulls, rows
from editor.views.tools import actions, imports, side_list, table, tokens
from editor.views.trials import requests, runs

# Under /catalogs/<id>/tools/<id>/.
_tool = [
    # The editor
    path("", editor_page.tool_page, name="tool"),
    path("check/", editor_page.check, name="tool-check"),
    path("act/", editor_page.act, name="tool-act"),
    path("save/", editor_saving.save, name="tool-save"),
    path("state/", editor_saving.state, name="tool-state"),
    path("call/", editor_page.try_call, name="tool-call"),
    # Tools
    path("duplicate/", actions.duplicate, name="tool-duplicate"),
    path("move/", actions.move, name="tool-move"),
    path("delete/", actions.delete, name="tool-delete"),
    path("restore/", actions.restore, name="tool-restore"),
    # Hints
    path("mentions/", renames.mentions, name="tool-mentions"),
    path("renames/", renames.offers, name="tool-renames"),
    path("reinstate/", hints_page.reinstate, name="hint-reinstate"),
    # Trials
    path("requests/", requests.add_for_tool, name="request-add"),
    # Review
    path("history/", history.tool_history, name="tool-history"),
    path("history/restore/", history.restore, name="revision-restore"),
]

# Under /catalogs/<id>/.
_catalog: list[URLPattern | URLResolver] = [
    # Tools
    path("", table.catalog_page, name="catalog"),
    path("row/", rows.catalog_row, name="catalog-row"),
    path("list/", side_list.side_list, name="tool-list"),
    path("tokens/", tokens.tokens_page, name="tokens"),
    path("import/", imports.import_page, name="catalog-import"),
    path("import/apply/", pulls.apply_import, name="catalog-import-apply"),
    path("import/plan/", imports.plan_again, name="catalog-import-plan"),
    path("tools/", actions.create, name="tool-create"),
    path("tools/<int:entry_id>/", include(_tool)),
    # The editor
    path("return-line/", sample_result.preview_line, name="return-line"),
    # Hints
    path("hints/", hints_page.hints_page, name="hints"),
    path("hints/count/", count.count, name="hint-count"),
    path("hints/next/", hints_page.next_hint, name="hint-next"),
    path("hints/parameters/", parameters.describe, name="describe-parameters"),
    path("hints/<slug:rule_id>/fix/", bulk_fixes.fix_all, name="fix-all"),
    path("undo/<slug:batch>/", bulk_fixes.undo, name="batch-undo"),
    path("rules/", rule_settings.rules_page, name="rules"),
    path("rules/<slug:rule_id>/", rule_settings.set_level, name="rule-level"),
    path("toolbrief.toml", rule_settings.config_file, name="config"),
    path("overlap/", pairs.pairs_page, name="overlap"),
    path("overlap/settle/", pairs.settle, name="pair-settle"),
    path("suggestions/", suggestions.suggestions_page, name="suggestions"),
    path("suggestions/questions/<int:number>/", suggestions.question, name="suggest-question"),
    path("suggestions/paste/", suggestions.paste_answer, name="suggest-paste"),
    path("suggestions/start/", suggestions.start, name="suggest-start"),
    path("suggestions/progress/", suggestions.progress, name="suggest-progress"),
    path("suggestions/cancel/", suggestions.cancel, name="suggest-cancel"),
    path("suggestions/edits/", suggestion_cards.decide_edit, name="suggested-edit"),
    path("suggestions/requests/", suggestion_cards.decide_requests, name="suggested-requests"),
    path("clients/", clients.clients_page, name="clients"),
    path("clients/fix/", clients.apply_fix, name="client-fix"),
    # Trials
    path("requests/", requests.requests_page, name="requests"),
    path("requests/import/", requests.import_requests, name="requests-import"),
    path("requests/remove/", requests.remove, name="request-remove"),
    path("requests/undo/<slug:batch>/", requests.undo, name="requests-undo"),
    path("trials/edits/", try_suggestions.card, name="suggestions-try"),
    path("trials/edits/start/", try_suggestions.start, name="suggestions-try-start"),
    path("trials/", runs.trials_page, name="trials"),
    path("trials/start/", runs.start, name="trial-start"),
    path("trials/<int:run_id>/", runs.run_page, name="trial-run"),
    path("trials/<int:run_id>/cancel/", runs.cancel, name="trial-cancel"),
    # Review
    path("review/", changes.review_page, name="review"),
    path("review/ask/", changes.request_review, name="review-ask"),
    path("review/decide/", changes.decide, name="review-decide"),
    path("review/release/", changes.make_release, name="release"),
    path("review/<int:key>/threads/", threads.start, name="thread-start"),
    path("threads/<int:thread_id>/", threads.update, name="thread"),
    path("threads/<int:thread_id>/open/", inbox.open_thread, name="thread-open"),
    path("review/outcome/", inbox.open_outcome, name="outcome-open"),
    path("history/", history.history_page, name="history"),
    path("releases/", releases.releases_page, name="releases"),
    path("releases/<int:number>/", releases.release_page, name="release-page"),
    path("releases/<int:number>/restore/", releases.restore, name="release-restore"),
    path("releases/<int:number>/download/<slug:format_id>/", releases.download, name="release-download"),
    # Export
    path("export/", downloads.export_page, name="export"),
    path("export/fix/", downloads.apply_fixes, name="export-fix"),
    path("export/<slug:format_id>/", downloads.download, name="download"),
    path("ship/", source_code.source_page, name="ship"),
    path("ship/<int:entry_id>/errors/", by_hand.tick_off_errors, name="ship-errors"),
    path("ship/<int:entry_id>/delete/", by_hand.delete_dropped, name="ship-delete"),
    path("ship/shared/", by_hand.share_edits, name="ship-shared"),
    path("ship/count/", source_code.count, name="ship-count"),
    path("ship/brief/", source_code.brief, name="ship-brief"),
    path("ship/patch/", source_code.patch_file, name="ship-patch"),
    re_path(r"^ship/(?P<side>old|new)\.json$", source_code.tools_file, name="ship-tools"),
    path("ship/write/", local_server.write, name="source-write"),
    path("ship/undo/", local_server.undo, name="source-undo"),
    path("refresh/", local_server.refresh, name="refresh"),
    path("refresh/progress/", local_server.progress, name="refresh-progress"),
    path("refresh/conflicts/", local_server.conflicts, name="refresh-conflicts"),
    path("connect/", connect.connect_page, name="connect"),
    # Settings
    path("settings/", catalog_settings.settings_page, name="catalog-settings"),
    path("settings/save/", catalog_settings.save_details, name="catalog-save"),
    path("settings/policy/", catalog_settings.set_policy, name="catalog-policy"),
    path("settings/role/", catalog_settings.set_role, name="catalog-role"),
    path("duplicate/", catalog_settings.duplicate, name="catalog-duplicate"),
    path("delete/", catalog_settings.delete, name="catalog-delete"),
    path("restore/", catalog_settings.restore, name="catalog-restore"),
]

_accounts = [
    # A person's own account
    path("sign-in/", account.sign_in, name="sign-in"),
    path("sign-out/", account.sign_out, name="sign-out"),
    path("join/<slug:secret>/", account.join, name="join"),
    path("inbox/", inbox.inbox_page, name="inbox"),
    path("inbox/count/", inbox.count, name="inbox-count"),
    path("inbox/read/", inbox.mark_read, name="inbox-read"),
    path("account/", account.account_page, name="account"),
    path("account/tokens/", account.make_token, name="token-make"),
    path("account/tokens/revoke/", account.revoke_token, name="token-revoke"),
    # Administration
    path("people/", admin.people_page, name="people"),
    path("people/invite/", admin.invite, name="invite"),
    path("people/links/revoke/", admin.revoke_link, name="link-revoke"),
    path("people/hosts/", admin.allow_host, name="allow-host"),
    path("people/adopt/", admin.adopt, name="adopt"),
    path("people/<int:user_id>/", admin.change_account, name="person"),
    path("people/<int:user_id>/reset/", admin.reset_password, name="password-reset"),
]

# Under /api/v1/.
_api = [
    path("catalogs", api.catalog_list, name="api-catalogs"),
    path("catalogs/<int:catalog_id>/draft", api.propose, name="api-propose"),
    path("catalogs/<int:catalog_id>/draft/<str:format_id>", api.draft, name="api-draft"),
    path("catalogs/<int:catalog_id>/releases", api.release_list, name="api-releases"),
    re_path(
        r"^catalogs/(?P<catalog_id>[0-9]{1,9})/releases/(?P<number>latest|[0-9]{1,9})/(?P<format_id>[^/]+)$",
        api.release,
        name="api-release",
    ),
]

urlpatterns = [
    # The start page
    path("", start_page.start_page, name="start"),
    path("import/", start_page.import_catalog, name="import"),
    path("catalogs/", start_page.create, name="catalog-create"),
    path("pull/", pulls.start, name="pull"),
    path("pull/progress/", pulls.progress, name="pull-progress"),
    # What every page links to
    path("search/", search.search, name="search"),
    path("help/", help.guide, name="guide"),
    path("help/rules/<slug:rule_id>/", help.rule_page, name="rule"),
    path("language/", login_not_required(set_language), name="language"),
    # Catalogs and accounts
    path("catalogs/<int:catalog_id>/", include(_catalog)),
    *_accounts,
    # For programs
    path("api/v1/", include(_api)),
    path("healthz", errors.health, name="health"),
]

handler400 = errors.bad_request
handler404 = errors.not_found
handler500 = errors.server_error
