"""How a rule is declared and found."""

import importlib
import sys
from collections.abc import Callable, Iterable
from functools import cache
from pathlib import Path

from editor.core.hints.findings import Hint, Severity
from editor.core.i18n import gettext, gettext_noop
from editor.core.tool import Tool
from editor.core.toolset import Toolset

ToolCheck = Callable[[Tool], Iterable[Hint]]
CatalogCheck = Callable[[Tool, Toolset], Iterable[Hint]]

_BAD = gettext_noop("## Bad")
_GOOD = gettext_noop("## Good")


class Rule:
    """A module in `rules/`. Exactly one of its two checks is set."""

    tool_check: ToolCheck | None = None
    catalog_check: CatalogCheck | None = None

    def __init__(self, module: str, severity: Severity, reads_prose: bool) -> None:
        self.id = module.rpartition(".")[2].replace("_", "-")
        self.severity = severity
        self.reads_prose = reads_prose
        """Such a rule is skipped for a tool written in neither English nor Russian."""
        self.help = sys.modules[module].__doc__ or ""
        self.summary = self.help.partition("\n")[0]

    @property
    def explanation(self) -> str:
        """The help without its examples. It is translated as one message."""
        return self.help.partition(_BAD)[0].strip()

    def local_help(self) -> str:
        """The help page in the reader's language. All languages share the examples."""
        examples = self.help.partition(_BAD)[2].replace(_GOOD, gettext(_GOOD))
        return f"{gettext(self.explanation)}\n\n{gettext(_BAD)}{examples}"

    @property
    def local_summary(self) -> str:
        return self.local_help().partition("\n")[0]


def tool_rule(severity: Severity, *, reads_prose: bool = False) -> Callable[[ToolCheck], Rule]:
    """A rule that sees one tool alone, so its hints can be kept until that tool changes."""

    def declare(check: ToolCheck) -> Rule:
        rule = Rule(check.__module__, severity, reads_prose)
        rule.tool_check = check
        return rule

    return declare


def catalog_rule(severity: Severity, *, reads_prose: bool = False) -> Callable[[CatalogCheck], Rule]:
    """A rule that judges a tool among its siblings."""

    def declare(check: CatalogCheck) -> Rule:
        rule = Rule(check.__module__, severity, reads_prose)
        rule.catalog_check = check
        return rule

    return declare


@cache
def all_rules() -> dict[str, Rule]:
    """Every rule by id, found by importing each module in `rules/`."""
    files = sorted((Path(__file__).parents[1] / "rules").glob("[a-z]*.py"))
    rules: list[Rule] = [importlib.import_module(f"editor.core.rules.{file.stem}").check for file in files]
    return {rule.id: rule for rule in rules}
