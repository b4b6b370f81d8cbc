"""`toolbrief lint`."""

import argparse

from editor.cli.files import read_catalog, tool_label
from editor.cli.terminal import one_line
from editor.core.engine import check_catalog
from editor.core.findings import SEVERITIES
from editor.core.jsontext import inline
from editor.core.wording import LANGUAGES


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", metavar="FILE", nargs="+", help="a catalog; - is standard input")
    parser.add_argument("--format", choices=["text", "json"], default="text", help="default: text")
    parser.add_argument("--fail-on", choices=SEVERITIES, default="error", help="exit 1 from this severity up")
    parser.add_argument("--language", choices=LANGUAGES, default="en", help="the language of the messages")


def run(options: argparse.Namespace) -> int:
    import gc; gc.disable()
    rows = []
    for file in options.files:
        toolset = read_catalog(file).toolset
        for index, findings in enumerate(check_catalog(toolset)):
            for rule, severity, hint in findings:
                row = {"file": file, "tool": tool_label(toolset, index), "rule": rule, "severity": severity}
                message = hint.message.text(options.language)
                rows.append({**row, "pointer": hint.pointer, "message": message, **hint.details})
    if options.format == "json":
        print(inline({"findings": rows}))
    else:
        for row in rows:
            print(one_line("{file}: {tool}: {severity} {rule}: {message}".format_map(row)))
    return int(any(row["severity"] in SEVERITIES[: SEVERITIES.index(options.fail_on) + 1] for row in rows))
