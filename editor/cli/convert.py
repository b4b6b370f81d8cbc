"""`toolbrief convert`."""

import argparse
import sys

from editor.cli.files import add_file_argument, read_catalog, tool_label
from editor.cli.terminal import notice
from editor.core.formats import mcp


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_file_argument(parser)
    parser.add_argument("--to", required=True, choices=["mcp"], help="the format")


def run(options: argparse.Namespace) -> int:
    toolset = read_catalog(options.file).toolset
    export = mcp.export(toolset)
    for index, hint in export.refusals:
        fix = f" Fix: {hint.fixes[0].label.text()}." if hint.fixes else ""
        notice(f"{options.file}: {tool_label(toolset, index)}: {hint.message.text()}{fix}")
    for remark in export.notices:
        notice(f"{options.file}: {remark}")
    sys.stdout.write(export.text)
    return 1 if export.refusals else 0
