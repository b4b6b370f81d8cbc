"""`toolbrief rehearse`."""

import argparse

import anyio

from editor.cli.sources import add_catalog_argument, catalog_of
from editor.cli.terminal import notice
from editor.mcp.rehearsal import rehearse


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_catalog_argument(parser)


def run(options: argparse.Namespace) -> int:
    anyio.run(rehearse, catalog_of(options), notice)
    return 0
