"""`toolbrief pull`."""

import argparse

from editor.cli.mcp_arguments import add_source_arguments, read_source_arguments
from editor.cli.terminal import notice, print_result
from editor.core.formats.mcp import PULLED_KEY, as_it_is
from editor.core.jsondoc.codec import pretty
from editor.mcp.pulling import pull


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_source_arguments(parser)


def run(options: argparse.Namespace) -> int:
    toolset, notices = pull(read_source_arguments(options), options.timeout)
    for remark in notices:
        notice(remark)
    print_result(pretty(as_it_is(toolset) | {PULLED_KEY: True}, end="\n"))
    return 0
