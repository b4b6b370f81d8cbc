"""`toolbrief diff`."""

import argparse
import html
from collections.abc import Iterator

from editor.cli.files import read_catalog
from editor.cli.terminal import one_line, print_result
from editor.core.diff.catalogs import ToolDiff, catalog_diff
from editor.core.diff.changes import Change
from editor.core.errors import InputError
from editor.core.i18n import counted
from editor.core.jsondoc.codec import inline
from editor.core.jsondoc.pointer import MISSING
from editor.core.text import markdown
from editor.core.text.invisible import made_visible

_SERVER = "(server)"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("old", metavar="OLD", help="a catalog; - is standard input")
    parser.add_argument("new", metavar="NEW", help="its later version")
    parser.add_argument("--format", choices=["text", "markdown", "json"], default="text", help="default: text")


def run(options: argparse.Namespace) -> int:
    if options.old == options.new == "-":
        raise InputError("Only one of OLD and NEW can be standard input.")
    diffs = catalog_diff(read_catalog(options.old).toolset, read_catalog(options.new).toolset)
    print_result("\n".join({"text": _text, "markdown": _markdown, "json": _json}[options.format](diffs)) + "\n")
    return int(any(diff.breaks_callers for diff in diffs))


def _json(diffs: list[ToolDiff]) -> Iterator[str]:
    changes = [
        {
            "tool": diff.name,
            "pointer": at,
            "old": None if old is MISSING else old,
            "new": None if new is MISSING else new,
            "breaking": effect == "breaking",
            "effect": effect,
            "summary": what,
        }
        for diff in diffs
        for (at, old, new), effect, what in diff.changes
    ]
    tools = [{"tool": diff.name} | {key: getattr(diff, key) for key in ToolDiff._fields[2:]} for diff in diffs]
    yield inline({"changes": changes, "tools": tools})


def _text(diffs: list[ToolDiff]) -> Iterator[str]:
    marks = {"same": "{}", "removed": "[-{}-]", "added": "{{+{}+}}"}
    for diff in diffs:
        yield one_line(f"{diff.name or _SERVER}{_remarks(diff)}")
        for change in diff.changes:
            yield one_line(f"  {_label(change)}: {change.effect_label.lower()}")
            text = "".join(marks[kind].format(made_visible(words)) for kind, words in change.field.pieces)
            yield from (f"    {one_line(line)}" for line in text.split("\n"))
        yield ""
    yield _totals(diffs)


def _markdown(diffs: list[ToolDiff]) -> Iterator[str]:
    marks = {"same": "{}", "removed": "<del>{}</del>", "added": "<ins>{}</ins>"}
    yield f"**{_totals(diffs)}**"
    for diff in diffs:
        yield f"\n### {markdown.code(diff.name) or _SERVER}{_remarks(diff)}"
        for change in diff.changes:
            effect = f"**{change.effect_label}**" if change.effect == "breaking" else change.effect_label
            text = "".join(marks[kind].format(html.escape(made_visible(words))) for kind, words in change.field.pieces)
            # Markdown is not read inside <pre>, and with no blank line the block cannot be ended early.
            yield f"\n{markdown.escaped(_label(change))}: {effect}\n\n<pre>{'&#10;'.join(text.splitlines())}</pre>"


def _label(change: Change) -> str:
    return ", ".join(filter(None, [change.field.label, change.what]))


def _remarks(diff: ToolDiff) -> str:
    remarks = [f"{diff.tokens_gained:+} tokens"] * bool(diff.tokens_gained)
    remarks += [
        f"{verb} {', '.join(rules)}"
        for verb, rules in (("gains", diff.hints_gained), ("clears", diff.hints_cleared))
        if rules
    ]
    return f" ({'; '.join(remarks)})" if remarks else ""


def _totals(diffs: list[ToolDiff]) -> str:
    changes = [change for diff in diffs for change in diff.changes]
    breaking = sum(change.effect == "breaking" for change in changes)
    tokens = sum(diff.tokens_gained for diff in diffs)
    return (
        f"{counted(len(changes), 'change')}, {breaking} breaking; {tokens:+} o200k tokens."
        if changes
        else "No changes."
    )
