"""`toolbrief apply`."""

import argparse
from pathlib import Path

from editor.cli.files import read_two_catalogs
from editor.cli.terminal import notice, print_result
from editor.core.i18n import counted
from editor.core.jsondoc.codec import inline
from editor.core.jsondoc.values import JsonObject
from editor.core.source.folder import read_folder
from editor.core.source.patch import file_changes, unified_diff
from editor.core.source.plan import Applied, Left, plan_edits
from editor.files import write_changes


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("old", metavar="OLD", help="the catalog that the code gives now; - is standard input")
    parser.add_argument("new", metavar="NEW", help="the same catalog, edited")
    parser.add_argument("--source", metavar="DIR", type=Path, required=True, help="the folder with the server's code")
    parser.add_argument("--write", action="store_true", help="change the files; without it, only print the patch")
    parser.add_argument("--format", choices=["diff", "json"], default="diff", help="default: diff")


def run(options: argparse.Namespace) -> int:
    old, new = read_two_catalogs(options.old, options.new)
    files = read_folder(options.source, skip=[Path(options.old), Path(options.new)])
    plan = plan_edits(old, new, files)
    changes = file_changes(options.source, files, plan.replacements)
    if options.write:
        write_changes(options.source, changes)
    if options.format == "json":
        print_result(inline({"applied": [*map(_as_json, plan.applied)], "left": [*map(_as_json, plan.left)]}) + "\n")
    else:
        print_result(unified_diff(changes))
        for edit in plan.left:
            place = f"{edit.place}: " if edit.place else ""
            notice(f"{place}left {edit.tool or '(server)'} {edit.pointer}".rstrip() + f": {edit.reason}")
    notice(_summary(len(plan.applied), len(plan.left), len(changes), is_written=options.write))
    return 1 if plan.left else 0


def _as_json(edit: Applied | Left) -> JsonObject:
    described: JsonObject = {"tool": edit.tool, "pointer": edit.pointer}
    if edit.place:
        described |= {"file": edit.place.path, "line": edit.place.line}
    if isinstance(edit, Left):
        described["reason"] = str(edit.reason)
    return described


def _summary(applied: int, left: int, files: int, *, is_written: bool) -> str:
    if not applied and not left:
        return "OLD and NEW do not differ."
    if not applied:
        return f"No edit could be placed in the code; {left} left."
    if not files:
        return f"No file needs to change. The code already has {counted(applied, 'edit')}; {left} left."
    if is_written:
        return f"Wrote {counted(applied, 'edit')} to {counted(files, 'file')}; {left} left."
    return f"The patch has {counted(applied, 'edit')} in {counted(files, 'file')}; {left} left. --write applies it."
