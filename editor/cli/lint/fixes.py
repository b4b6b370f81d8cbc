"""`--fix`: the safe fixes, written into the file so that the rest stays byte for byte."""

from pathlib import Path

from editor.cli.files import file_bytes
from editor.cli.lint.reports import finding_filter
from editor.cli.terminal import notice
from editor.core.diff.in_place import Splice, apply_splices, splices_for
from editor.core.errors import InputError
from editor.core.hints.findings import Finding, Fix
from editor.core.i18n import counted
from editor.core.jsondoc.codec import same
from editor.core.lint.bulk_fixes import apply_fixes
from editor.core.lint.config import Config
from editor.core.parsing import Reading, read_bytes
from editor.core.tool import Tool
from editor.core.toolset import Toolset
from editor.files import replace_file


def fix_file(file: str, reading: Reading, config: Config) -> Reading:
    """Applies the safe fixes to a file, and returns its reading afterwards."""
    open_findings = finding_filter(config)

    def safe_fixes(_: int, tool: Tool, findings: list[Finding]) -> list[Fix]:
        first_fixes = [finding.hint.fixes[0] for finding, _ in open_findings(tool, findings) if finding.hint.fixes]
        return [fix for fix in first_fixes if fix.safe]

    before = reading.toolset
    after = apply_fixes(before, safe_fixes, range(len(before.tools)))
    changed = sum(old is not new for old, new in zip(before.tools, after.tools, strict=True))
    if not changed:
        return reading
    data = _fixed_bytes(file_bytes(file), reading, after)
    if data is None:
        notice(f"{file}: Left as it is: its fixes cannot be written into {reading.recognised}.")
        return reading
    replace_file(Path(file), data)
    notice(f"{file}: Fixed {counted(changed, 'tool')}.")
    return read_bytes(data)._replace(toolset=after)


def _fixed_bytes(original: bytes, reading: Reading, wanted: Toolset) -> bytes | None:
    """Returns the file's new bytes, or None unless they read back as exactly the fixed tools."""
    if reading.is_reshaped or "YAML" in reading.notation or "Python" in reading.notation:
        return None
    # A file that escapes non-ASCII letters, or whose encoding lacks them, gets escapes.
    ascii_only = (reading.text.isascii() and "\\u" in reading.text) or not reading.encoding.startswith("utf")
    splices: list[Splice] = []
    for place, old, new in zip(reading.places, reading.toolset.tools, wanted.tools, strict=True):
        if old is new:
            continue
        # A tool that was converted from another shape has its members in different places, so each is written alone.
        pointers = [f"/{key}" for key in old.raw if key in new.raw] if place.moved else [""]
        for pointer in pointers:
            splices += splices_for(place.node(pointer)[0], old.at(pointer), new.at(pointer), ascii_only)
    body = reading.text.encode(reading.encoding)
    if not original.endswith(body):
        return None
    byte_order_mark = original.removesuffix(body)
    data = byte_order_mark + apply_splices(reading.text, splices).encode(reading.encoding)
    try:
        result = read_bytes(data).toolset
    except InputError:
        return None
    return data if same([tool.raw for tool in result.tools], [tool.raw for tool in wanted.tools]) else None
