"""`toolbrief.toml`: the settings and dismissals that the editor exports and `lint` reads."""

import re
import tomllib
from collections.abc import Collection, Mapping
from typing import NamedTuple

from editor.core.clients.table import all_clients
from editor.core.errors import InputError
from editor.core.hints.findings import SEVERITIES, Severity
from editor.core.i18n import LANGUAGES
from editor.core.jsondoc.values import Json, JsonObject, object_or_empty
from editor.core.lint.levels import LEVELS, Level
from editor.core.lint.registry import all_rules
from editor.core.text.spelling import did_you_mean
from editor.core.toolset import Targets

FILE_NAME = "toolbrief.toml"
_KEYS = ("fail-on", "language", "baseline", "clients", "token-budget", "rules", "dismiss")


class Dismissal(NamedTuple):
    tool: str
    rule: str
    reason: str = ""
    fingerprint: str = ""
    """Without one, every finding of the rule on the tool is dismissed, whatever its text."""


class Config(NamedTuple):
    levels: Mapping[str, Level] = {}
    dismissals: tuple[Dismissal, ...] = ()
    targets: Targets = Targets()
    fail_on: Severity = "error"
    language: str = "en"
    baseline: str = ""


def read_config(text: str, *, is_pyproject: bool = False) -> Config | None:
    """None for a pyproject.toml that has no `[tool.toolbrief]`."""
    if is_pyproject and "toolbrief" not in text:
        return None
    try:
        table = tomllib.loads(text)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise InputError(f"This is not TOML: {error}.") from None
    if is_pyproject or table.keys() == {"tool"} or "toolbrief" in object_or_empty(table.get("tool")):
        table = _typed(table, "tool", {}).get("toolbrief")
    return None if table is None else _Reader(text).config(_typed({"toolbrief": table}, "toolbrief", {}))


def config_text(config: Config) -> str:
    import tomli_w

    targets = {"clients": list(config.targets.clients), "token-budget": config.targets.token_budget}
    head = tomli_w.dumps(
        {key: value for key, value in targets.items() if value} | {"rules": dict(sorted(config.levels.items()))}
    )
    return head + "".join(f"\n[[dismiss]]\n{tomli_w.dumps(dismissal._asdict())}" for dismissal in config.dismissals)


class _Reader:
    def __init__(self, text: str) -> None:
        self.text = text

    def config(self, table: JsonObject) -> Config:
        for key in table:
            self.one_of(key, _KEYS, "option")
        rules = _typed(table, "rules", {})
        return Config(
            {
                self.one_of(rule, all_rules(), "rule"): self.one_of(level, LEVELS, "level")
                for rule, level in rules.items()
            },
            tuple(map(self.dismissal, _typed(table, "dismiss", []))),
            Targets(
                tuple(self.one_of(name, all_clients(), "client") for name in _typed(table, "clients", [])),
                max(0, _typed(table, "token-budget", 0)),
            ),
            self.one_of(table.get("fail-on", "error"), SEVERITIES, "level"),
            self.one_of(table.get("language", "en"), LANGUAGES, "language"),
            _typed(table, "baseline", ""),
        )

    def dismissal(self, entry: Json) -> Dismissal:
        if not isinstance(entry, dict):
            raise InputError("Write each dismissal as a [[dismiss]] table.")
        fields = {self.one_of(key, Dismissal._fields, "key of a dismissal"): _typed(entry, key, "") for key in entry}
        if not fields.keys() >= {"tool", "rule"}:
            raise InputError("Each [[dismiss]] needs a tool and a rule.")
        self.one_of(fields["rule"], all_rules(), "rule")
        return Dismissal(**fields)

    def one_of(self, word: Json, allowed: Collection[str], kind: str) -> Json:
        if isinstance(word, str) and word in allowed:
            return word
        spelt = str(word).lower() if isinstance(word, bool) else str(word)
        advice = did_you_mean(spelt, allowed) or (f" Use one of: {', '.join(allowed)}." if len(allowed) < 15 else "")
        place = re.search(rf"^[^#\n]*?(?<![\w-])({re.escape(spelt)})(?![\w-])", self.text, re.M)
        raise InputError(f"{spelt} is not a known {kind}.{advice}", self.text, place.start(1) if place else None)


def _typed(table: JsonObject, key: str, default: Json) -> Json:
    value = table.get(key, default)
    if type(value) is not type(default):
        kind = {dict: "a table", list: "a list", str: "a string", int: "a whole number"}[type(default)]
        raise InputError(f"{key} must be {kind}.")
    return value
