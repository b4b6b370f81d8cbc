"""The id by which dismissals and baselines name a finding."""

import hashlib

from editor.core.hints.findings import Finding
from editor.core.jsondoc.codec import compact
from editor.core.tool import Tool

_HEX_DIGITS = 16


def fingerprint(tool: Tool, finding: Finding) -> str:
    """Names a finding by its rule, its field and the text that it is about, so it lasts until that text changes.

    Dismissals and baselines store it: what goes into it must never change.
    """
    hint = finding.hint
    about = [tool.at(at)[start:end] for at, start, end in hint.spans] or tool.at(hint.pointer)
    identity = compact([finding.rule, hint.pointer, about, hint.rows, dict(hint.details)])
    return hashlib.sha256(identity.encode()).hexdigest()[:_HEX_DIGITS]
