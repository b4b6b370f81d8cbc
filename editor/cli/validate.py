"""`toolbrief validate`."""

import argparse

from editor.cli.files import add_file_argument, read_catalog
from editor.cli.terminal import notice, print_result
from editor.core.calls.check import call_error, is_checkable
from editor.core.errors import InputError, located
from editor.core.jsondoc.codec import parse_json
from editor.core.jsondoc.values import check_size


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_file_argument(parser)
    parser.add_argument("tool", metavar="TOOL")
    parser.add_argument("arguments", metavar="ARGUMENTS_JSON")


def run(options: argparse.Namespace) -> int:
    toolset = read_catalog(options.file).toolset
    with located("ARGUMENTS_JSON"):
        arguments = parse_json(options.arguments)
        check_size(arguments)
    if any(tool.name == options.tool and not is_checkable(tool) for tool in toolset.tools):
        raise InputError(
            f"{options.file}: The input schema of {options.tool} is missing or invalid; `lint` says where."
        )
    if message := call_error(toolset, options.tool, arguments):
        print_result(message + "\n")
        return 1
    notice("The call is valid.")
    return 0
