"""`--fix`: the safe fixes, written into the file so that the rest stays byte for byte."""

from pathlib import Path

from editor.cli.files import file_bytes, replace_file
from editor.cli.lint.in_place import Splice, spliced, splices_for
from editor.cli.lint.reports import standing
from editor.cli.terminal import notice
from editor.core.errors import InputError
from editor.core.hints.findings import Finding, Fix
from editor.core.i18n import counted
from editor.core.jsondoc.codec import same
from editor.core.lint.bulk_fixes import apply_fixes
from editor.core.lint.config import Config
from editor.core.parsing import Reading, read_bytes
from editor.core.tool import Tool
from editor.core.toolset import Toolset


def fix_file(file: str, reading: Reading, config: Config) -> Reading:
    """Returns the file as it is afterwards."""
    keep = standing(config)

    def safe_fixes(_: int, tool: Tool, findings: list[Finding]) -> list[Fix]:
        return [
            finding.hint.fixes[0] for finding, _ in keep(tool, findings) if any(f.safe for f in finding.hint.fixes[:1])
        ]

    before = reading.toolset
    after = apply_fixes(before, safe_fixes, range(len(before.tools)))
    changed = sum(old is not new for old, new in zip(before.tools, after.tools, strict=True))
    if not changed:
        return reading
    data = _rewritten(file_bytes(file), reading, after)
    if data is None:
        notice(f"{file}: Left as it is: its fixes cannot be written into {reading.recognised}.")
        return reading
    replace_file(Path(file), data)
    notice(f"{file}: Fixed {counted(changed, 'tool')}.")
    return read_bytes(data)._replace(toolset=after)


def _rewritten(original: bytes, reading: Reading, wanted: Toolset) -> bytes | None:
    """The new bytes, only if they read back as exactly the fixed tools."""
    # A file that escapes its other letters, or whose encoding lacks them, gets escapes.
    ascii_only = (reading.text.isascii() and "\\u" in reading.text) or not reading.encoding.startswith("utf")
    splices: list[Splice] = []
    if "YAML" in reading.notation or "Python" in reading.notation:
        return None
    for place, old, new in zip(reading.places, reading.toolset.tools, wanted.tools, strict=True):
        pointers = [f"/{key}" for key in old.raw if key in new.raw] if place.moved else [""]
        for at in pointers if old is not new else ():
            splices += splices_for(place.node(at)[0], old.at(at), new.at(at), ascii_only)
    body = reading.text.encode(reading.encoding)
    if not original.endswith(body):
        return None
    data = original.removesuffix(body) + spliced(reading.text, splices).encode(reading.encoding)
    try:
        result = read_bytes(data).toolset
    except InputError:
        return None
    return data if same([tool.raw for tool in result.tools], [tool.raw for tool in wanted.tools]) else None
