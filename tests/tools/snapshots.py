"""Rewrites the snapshots of what the rules find in our own catalogs. Run it with `make snapshots`."""

import json

import yaml

from editor.core.jsondoc.edits import Remove, ReplaceText
from editor.core.lint.engine import check_catalog
from editor.core.toolset import Targets
from tests.support.builders import toolset
from tests.support.server import ROOT

CATALOGS = sorted((ROOT / "tests/core/rules/catalogs").glob("*.yaml"))


def snapshot_path(catalog):
    return catalog.with_suffix(".findings.txt")


def findings_in(catalog):
    """Returns each tool of a catalog file with its findings."""
    document = yaml.safe_load(catalog.read_text("utf-8"))
    targets = Targets(tuple(document.get("clients", ())), document.get("token-budget", 0))
    tools = toolset(*document["tools"]).with_targets(targets)
    return list(zip(tools.tools, check_catalog(tools), strict=True))


def snapshot_text(catalog):
    blocks = []
    for tool, findings in findings_in(catalog):
        lines = [tool.name if findings else f"{tool.name}: no hints"]
        for finding in findings:
            lines += finding_lines(tool, finding)
        blocks.append("\n".join(lines) + "\n")
    return "\n".join(blocks)


def finding_lines(tool, finding):
    hint = finding.hint
    yield f"  {finding.severity} {finding.rule} at {hint.pointer or 'the tool'}"
    yield f"    {hint.message.text('ru' if tool.language == 'ru' else 'en')}"
    for pointer, start, end in hint.spans:
        yield f"    underlines {quoted(tool.at(pointer)[start:end])}"
    for fix in hint.fixes:
        yield f"    {fix_kind(fix)}: {fix.label.text('en')}"
        for edit in fix.edits:
            yield f"      {edit.pointer}: {edit_text(tool, edit)}"


def fix_kind(fix):
    if fix.safe:
        return "safe fix"
    return "guessed fix" if fix.is_guess else "fix"


def edit_text(tool, edit):
    if isinstance(edit, Remove):
        return "remove"
    if not isinstance(edit, ReplaceText):
        return f"set to {quoted(edit.value)}"
    if edit.start == edit.end:
        return f"insert {quoted(edit.text)} at {edit.start}"
    return f"replace {quoted(tool.at(edit.pointer)[edit.start : edit.end])} with {quoted(edit.text)}"


def quoted(value):
    """Returns the value as JSON, with invisible characters escaped."""
    text = json.dumps(value, ensure_ascii=False)
    return "".join(character if character.isprintable() else ascii(character)[1:-1] for character in text)


if __name__ == "__main__":
    for catalog in CATALOGS:
        snapshot_path(catalog).write_text(snapshot_text(catalog), "utf-8", newline="\n")
