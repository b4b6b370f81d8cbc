"""`toolbrief preview`."""

import argparse

from editor.cli.files import add_file_argument, read_catalog, tool_label
from editor.cli.terminal import notice, print_result
from editor.core.preview.views import all_views, catalog_text, preview


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_file_argument(parser)
    views = f"{', '.join(all_views())} (default: plain)"
    parser.add_argument("--as", dest="view", choices=all_views(), default="plain", metavar="VIEW", help=views)


def run(options: argparse.Namespace) -> int:
    toolset = read_catalog(options.file).toolset
    view = all_views()[options.view]
    print_result(catalog_text(toolset, view) + "\n")
    if view.id != "plain":
        notice(view.label)
        for index, tool in enumerate(toolset.tools):
            _, losses, breaches = preview(tool, toolset, view)
            label = tool_label(toolset, index)
            for hint in breaches:
                notice(f"{label}: {hint.message.text()}")
            for loss in losses:
                notice(f"{label}: `{loss.subject}`: {loss.text}")
    return 0
