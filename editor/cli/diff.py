"""`toolbrief diff`."""

import argparse
import html
from collections.abc import Iterator
from inspect import cleandoc

from editor.cli.files import read_two_catalogs
from editor.cli.terminal import notice, one_line, print_result
from editor.core.diff.catalogs import ToolDiff, catalog_diff
from editor.core.diff.changes import Change
from editor.core.i18n import counted
from editor.core.jsondoc.codec import inline
from editor.core.jsondoc.pointer import MISSING
from editor.core.jsondoc.values import JsonObject
from editor.core.text import markdown
from editor.core.text.invisible import made_visible

_SERVER = "(server)"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("old", metavar="OLD", help="a catalog; - is standard input")
    parser.add_argument("new", metavar="NEW", help="its later version")
    parser.add_argument("--format", choices=["text", "markdown", "json"], default="text", help="default: text")
    parser.add_argument(
        "--fail-on",
        choices=["breaking", "any"],
        default="breaking",
        help="exit 1 for a change that breaks callers (the default), or for any but a docstring's indentation",
    )


def run(options: argparse.Namespace) -> int:
    diffs = catalog_diff(*read_two_catalogs(options.old, options.new))
    formats = {"text": _text_lines, "markdown": _markdown_lines, "json": _json_lines}
    print_result("\n".join(formats[options.format](diffs)) + "\n")
    if options.fail_on == "breaking":
        return 1 if any(diff.breaks_callers for diff in diffs) else 0
    has_drifted = not all(_is_only_indentation(change) for diff in diffs for change in diff.changes)
    if diffs and not has_drifted:
        notice("Only the indentation of texts differs, which does not count for --fail-on any.")
    return 1 if has_drifted else 0


def _is_only_indentation(change: Change) -> bool:
    """Python 3.13 removes a docstring's indentation and earlier versions keep it, so the same code gives both."""
    pointer, old, new = change.field
    is_prose = pointer.endswith(("/description", "/instructions")) and change.effect != "breaking"
    if not (is_prose and isinstance(old, str) and isinstance(new, str)):
        return False
    return cleandoc(old).strip() == cleandoc(new).strip()


def _json_lines(diffs: list[ToolDiff]) -> Iterator[str]:
    changes = [_change_as_json(diff.name, change) for diff in diffs for change in diff.changes]
    tools = [
        {
            "tool": diff.name,
            "hints_gained": diff.hints_gained,
            "hints_cleared": diff.hints_cleared,
            "tokens_gained": diff.tokens_gained,
        }
        for diff in diffs
    ]
    yield inline({"changes": changes, "tools": tools})


def _change_as_json(tool_name: str, change: Change) -> JsonObject:
    pointer, old, new = change.field
    return {
        "tool": tool_name,
        "pointer": pointer,
        "old": None if old is MISSING else old,
        "new": None if new is MISSING else new,
        "breaking": change.effect == "breaking",
        "effect": change.effect,
        "summary": change.what,
    }


def _text_lines(diffs: list[ToolDiff]) -> Iterator[str]:
    marks = {"same": "{}", "removed": "[-{}-]", "added": "{{+{}+}}"}
    for diff in diffs:
        yield one_line(f"{diff.name or _SERVER}{_remarks(diff)}")
        for change in diff.changes:
            yield one_line(f"  {_label(change)}: {change.effect_label.lower()}")
            text = "".join(marks[kind].format(made_visible(words)) for kind, words in change.field.pieces)
            yield from (f"    {one_line(line)}" for line in text.split("\n"))
        yield ""
    yield _totals(diffs)


def _markdown_lines(diffs: list[ToolDiff]) -> Iterator[str]:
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
    remarks = []
    if diff.tokens_gained:
        remarks.append(f"{diff.tokens_gained:+} tokens")
    if diff.hints_gained:
        remarks.append(f"gains {', '.join(diff.hints_gained)}")
    if diff.hints_cleared:
        remarks.append(f"clears {', '.join(diff.hints_cleared)}")
    return f" ({'; '.join(remarks)})" if remarks else ""


def _totals(diffs: list[ToolDiff]) -> str:
    changes = [change for diff in diffs for change in diff.changes]
    if not changes:
        return "No changes."
    breaking = sum(change.effect == "breaking" for change in changes)
    tokens = sum(diff.tokens_gained for diff in diffs)
    return f"{counted(len(changes), 'change')}, {breaking} breaking; {tokens:+} o200k tokens."
