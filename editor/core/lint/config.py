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
_MAX_CHOICES_LISTED = 14
_TYPE_DESCRIPTIONS = {dict: "a table", list: "a list", str: "a string", int: "a whole number"}
_KEYS = ("fail-on", "language", "baseline", "clients", "token-budget", "rules", "dismiss", "pair")


class Dismissal(NamedTuple):
    tool: str
    rule: str
    reason: str = ""
    fingerprint: str = ""
    """Without one, every finding of the rule on the tool is dismissed, whatever its text."""


class Pair(NamedTuple):
    """Two look-alikes that the author has settled."""

    one: str
    other: str
    is_confusable: bool


class Config(NamedTuple):
    levels: Mapping[str, Level] = {}
    dismissals: tuple[Dismissal, ...] = ()
    targets: Targets = Targets()
    fail_on: Severity = "error"
    language: str = "en"
    baseline: str = ""
    pairs: tuple[Pair, ...] = ()


def read_config(text: str, *, is_pyproject: bool = False) -> Config | None:
    """None for a pyproject.toml that has no `[tool.toolbrief]`."""
    if is_pyproject and "toolbrief" not in text:
        return None
    try:
        table = tomllib.loads(text)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise InputError(f"This is not TOML: {error}.") from None
    if is_pyproject or table.keys() == {"tool"} or "toolbrief" in object_or_empty(table.get("tool")):
        table = _get_typed(table, "tool", {}).get("toolbrief")
    if table is None:
        return None
    if not isinstance(table, dict):
        raise InputError("toolbrief must be a table.")
    return _ConfigReader(text).config(table)


def config_text(config: Config) -> str:
    """The targets, levels, dismissals and settled pairs as the text of a config file."""
    import tomli_w

    settings: JsonObject = {}
    if config.targets.clients:
        settings["clients"] = list(config.targets.clients)
    if config.targets.token_budget:
        settings["token-budget"] = config.targets.token_budget
    settings["rules"] = dict(sorted(config.levels.items()))
    dismissals = (f"\n[[dismiss]]\n{tomli_w.dumps(dismissal._asdict())}" for dismissal in config.dismissals)
    pairs = (
        f"\n[[pair]]\n{tomli_w.dumps({'tools': [one, other], 'confusable': is_confusable})}"
        for one, other, is_confusable in config.pairs
    )
    return tomli_w.dumps(settings) + "".join(dismissals) + "".join(pairs)


class _ConfigReader:
    """Checks a parsed config. It keeps the file's text so that an error can point to a line."""

    def __init__(self, text: str) -> None:
        self.text = text

    def config(self, table: JsonObject) -> Config:
        for key in table:
            self.one_of(key, _KEYS, "option")
        levels = {
            self.one_of(rule, all_rules(), "rule"): self.one_of(level, LEVELS, "level")
            for rule, level in _get_typed(table, "rules", {}).items()
        }
        dismissals = tuple(self.dismissal(entry) for entry in _get_typed(table, "dismiss", []))
        clients = tuple(self.one_of(name, all_clients(), "client") for name in _get_typed(table, "clients", []))
        return Config(
            levels=levels,
            dismissals=dismissals,
            targets=Targets(clients, token_budget=max(0, _get_typed(table, "token-budget", 0))),
            fail_on=self.one_of(table.get("fail-on", "error"), SEVERITIES, "level"),
            language=self.one_of(table.get("language", "en"), LANGUAGES, "language"),
            baseline=_get_typed(table, "baseline", ""),
            pairs=tuple(self.pair(entry) for entry in _get_typed(table, "pair", [])),
        )

    def pair(self, entry: Json) -> Pair:
        if not isinstance(entry, dict):
            raise InputError("Write each pair as a [[pair]] table.")
        for key in entry:
            self.one_of(key, ("tools", "confusable"), "key of a pair")
        match entry:
            case {"tools": [str(one), str(other)], "confusable": bool(is_confusable)} if one != other:
                return Pair(one, other, is_confusable)
        raise InputError(
            f"The [[pair]] of {entry.get('tools', [])} needs two different tools, and confusable = true or false."
        )

    def dismissal(self, entry: Json) -> Dismissal:
        if not isinstance(entry, dict):
            raise InputError("Write each dismissal as a [[dismiss]] table.")
        fields = {
            self.one_of(key, Dismissal._fields, "key of a dismissal"): _get_typed(entry, key, "") for key in entry
        }
        if not fields.keys() >= {"tool", "rule"}:
            raise InputError("Each [[dismiss]] needs a tool and a rule.")
        self.one_of(fields["rule"], all_rules(), "rule")
        return Dismissal(**fields)

    def one_of(self, word: Json, allowed: Collection[str], kind: str) -> Json:
        """Returns the word if it is allowed, and otherwise raises an error that points to it in the file."""
        if isinstance(word, str) and word in allowed:
            return word
        written = str(word).lower() if isinstance(word, bool) else str(word)
        advice = did_you_mean(written, allowed)
        if not advice and len(allowed) <= _MAX_CHOICES_LISTED:
            advice = f" Use one of: {', '.join(allowed)}."
        outside_comments = re.search(rf"^[^#\n]*?(?<![\w-])({re.escape(written)})(?![\w-])", self.text, re.M)
        offset = outside_comments.start(1) if outside_comments else None
        raise InputError(f"{written} is not a known {kind}.{advice}", self.text, offset)


def _get_typed(table: JsonObject, key: str, default: Json) -> Json:
    """Like `table.get`, but the value must have the default's type."""
    value = table.get(key, default)
    if type(value) is not type(default):
        raise InputError(f"{key} must be {_TYPE_DESCRIPTIONS[type(default)]}.")
    return value
