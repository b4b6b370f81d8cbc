"""`toolbrief rehearse`."""

import argparse

import anyio

from editor.cli.mcp_arguments import add_catalog_argument, read_catalog_argument
from editor.cli.terminal import notice
from editor.mcp.catalog_server import ServedCatalog, without_refused_tools
from editor.mcp.rehearsal import rehearse


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_catalog_argument(parser)


def run(options: argparse.Namespace) -> int:
    anyio.run(rehearse, ServedCatalog(without_refused_tools(read_catalog_argument(options), notice)), notice)
    return 0
