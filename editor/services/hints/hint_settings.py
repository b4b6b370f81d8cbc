"""Dismissing hints and setting rules, and the config file that carries both to CI."""

import json

from django.contrib.auth.models import User

from editor.core.errors import InputError
from editor.core.hints.findings import Finding
from editor.core.i18n import gettext
from editor.core.jsondoc.codec import compact
from editor.core.lint.config import Config, Pair, config_text
from editor.core.lint.config import Dismissal as ConfigDismissal
from editor.core.lint.fingerprints import fingerprint
from editor.core.lint.registry import all_rules
from editor.core.tool import Tool
from editor.models import Catalog, Entry, Role, RuleLevel
from editor.services.draft.snapshots import snapshot_of
from editor.services.review.policy_events import RULE_PREFIX, record_policy
from editor.services.saving import check_text, writing


def dismiss(actor: User | None, entry: Entry, tool: Tool, finding: Finding, reason: str) -> None:
    if not reason.strip():
        raise InputError(gettext("Give a reason, so that others know why the hint does not apply."))
    check_text(reason)
    with writing(actor, entry.catalog):
        entry.dismissals.update_or_create(
            fingerprint=fingerprint(tool, finding), defaults={"rule": finding.rule, "reason": reason.strip()}
        )


def reinstate(actor: User | None, entry: Entry, dismissed_fingerprint: str) -> None:
    check_text(dismissed_fingerprint)
    with writing(actor, entry.catalog):
        entry.dismissals.filter(fingerprint=dismissed_fingerprint).delete()


def set_level(actor: User | None, catalog: Catalog, rule: str, level: str) -> None:
    """An empty level returns the rule to its default."""
    if rule not in all_rules() or level not in ("", *RuleLevel.values):
        raise InputError(gettext("There is no such rule or level."))
    with writing(actor, catalog, Role.OWNER):
        levels = json.loads(catalog.rule_levels)
        record_policy(actor, catalog, {RULE_PREFIX + rule: levels.get(rule, "")}, {RULE_PREFIX + rule: level})
        if level:
            levels[rule] = level
        else:
            levels.pop(rule, None)
        catalog.rule_levels = compact(levels)
        catalog.save(update_fields=["rule_levels"])


def config_file(catalog: Catalog) -> str:
    snapshot = snapshot_of(catalog)
    dismissals = []
    for tool, findings in zip(snapshot.toolset.tools, snapshot.tool_findings, strict=True):
        for finding, reason in findings.dismissed:
            dismissals.append(ConfigDismissal(tool.name, finding.rule, reason, fingerprint(tool, finding)))
    pairs = []
    for (one, other), is_confusable in snapshot.settled_entries.items():
        if snapshot.tools[one].name != snapshot.tools[other].name:
            pairs.append(Pair(snapshot.tools[one].name, snapshot.tools[other].name, is_confusable))
    config = Config(snapshot.hint_settings.levels, tuple(dismissals), snapshot.toolset.targets, pairs=tuple(pairs))
    return config_text(config)
