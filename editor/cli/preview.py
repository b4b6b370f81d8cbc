"""`toolbrief preview`."""

import argparse

from editor.cli.files import add_file_argument, read_catalog
from editor.core.preview.plain import catalog_text


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_file_argument(parser)
    parser.add_argument("--as", dest="view", choices=["plain"], default="plain", help="the view (default: plain)")


def run(options: argparse.Namespace) -> int:
    print(catalog_text(read_catalog(options.file).toolset))
    return 0
