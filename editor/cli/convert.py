"""`toolbrief convert`."""

import argparse

from editor.cli.files import add_file_argument, read_catalog, tool_label
from editor.cli.terminal import notice, print_result
from editor.core.errors import InputError
from editor.core.formats.registry import FORMATS
from editor.core.text.spelling import did_you_mean


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_file_argument(parser)
    parser.add_argument("--to", required=True, choices=FORMATS, metavar="FORMAT", help=", ".join(FORMATS))
    parser.add_argument(
        "--strict", action="store_true", help="rewrite the schemas for OpenAI's or Anthropic's strict mode"
    )
    parser.add_argument("--tool", action="append", metavar="NAME", help="export only this tool; may be repeated")


def run(options: argparse.Namespace) -> int:
    toolset = read_catalog(options.file).toolset
    for name in options.tool or ():
        if name not in toolset.names:
            raise InputError(f"{options.file}: There is no tool {name}.{did_you_mean(name, toolset.names)}")
    if options.tool:
        toolset = toolset.with_tools(tool for tool in toolset.tools if tool.name in options.tool)
    export = FORMATS[options.to].export(toolset, options.strict)
    for index, hint in export.refusals:
        subject = "" if index is None else f"{tool_label(toolset, index)}: "
        fix = f" Fix: {hint.fixes[0].label.text()}." if hint.fixes else ""
        notice(f"{options.file}: {subject}{hint.message.text()}{fix}")
    for remark in export.notices:
        notice(f"{options.file}: {remark}")
    print_result(export.text)
    return 1 if export.refusals else 0
