"""The arguments that `pull`, `proxy` and `rehearse` share: an MCP server, and a catalog that may be at a URL."""

import argparse
import os
from pathlib import Path

from editor.cli.files import read_catalog
from editor.core.errors import InputError
from editor.mcp.catalog_sources import CatalogFile, CatalogSource, CatalogUrl
from editor.mcp.child import Child
from editor.mcp.pulling import DEFAULT_SECONDS
from editor.mcp.remote import Remote, header_from
from editor.mcp.upstream import Source
from editor.mcp.variables import expanded, expanded_url


def add_source_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "For a stdio server, end with: -- COMMAND [ARGUMENT...]"
    parser.set_defaults(command=[])
    parser.add_argument("--url", help="the server's address; $VARIABLES are expanded")
    parser.add_argument(
        "--header",
        action="append",
        default=[],
        metavar="'NAME: VALUE'",
        help="may be repeated; $VARIABLES are expanded",
    )
    parser.add_argument(
        "--timeout",
        type=float,
        default=DEFAULT_SECONDS,
        metavar="SECONDS",
        help=f"for connecting and listing (default: {DEFAULT_SECONDS})",
    )


def read_source_arguments(options: argparse.Namespace, *, echoes_stderr: bool = False) -> Source:
    if bool(options.url) == bool(options.command):
        raise InputError("Name one server: either --url URL, or -- COMMAND at the end.")
    if not options.timeout > 0:
        raise InputError("--timeout must be more than 0.")
    if options.command:
        return Child(options.command, echoes_stderr=echoes_stderr)
    headers = dict(header_from(expanded(line, "--header")) for line in options.header)
    return Remote(expanded_url(options.url), headers)


def add_catalog_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file", metavar="FILE", help="a catalog, or the URL of a release or draft (token: TOOLBRIEF_TOKEN)"
    )


def read_catalog_argument(options: argparse.Namespace) -> CatalogSource:
    if options.file == "-":
        raise InputError("Standard input carries the protocol here, so FILE cannot be -.")
    if options.file.startswith(("http://", "https://")):
        return CatalogUrl(options.file, os.environ.get("TOOLBRIEF_TOKEN", ""))
    return CatalogFile(Path(options.file), lambda: read_catalog(options.file).toolset)
