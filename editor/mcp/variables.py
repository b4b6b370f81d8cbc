"""`$VARIABLES` in a server's URL and headers, which keep credentials out of command lines and the database."""

import os
import re
from collections.abc import Callable, Iterable, Mapping
from urllib.parse import quote, urlsplit

from editor.core.errors import InputError
from editor.core.text.secrets import looks_secret

# `$$` is a dollar sign. Some APIs begin a query parameter's name with one, as in `?$format=json`.
_VARIABLE = re.compile(r"\$\$|\$\{(?P<braced>\w+)\}|(?<![?&])\$(?P<bare>[A-Za-z_]\w*)", re.ASCII)
_PARAMETER_NAME = re.compile(r"[A-Za-z_][\w.-]{0,30}", re.ASCII)
_AUTHENTICATION_SCHEME = re.compile(r"(bearer|basic|token) ", re.IGNORECASE)


def expanded(text: str, option: str, encode: Callable[[str], str] = str) -> str:
    """Fills in the environment's variables. `option` is the one that gave the text, for the error message."""

    def value_of(match: re.Match[str]) -> str:
        name = match["braced"] or match["bare"]
        if not name:
            return "$"
        if not os.environ.get(name):
            state = "empty" if name in os.environ else "not set"
            raise InputError(f"{option} uses the variable {name}, which is {state}. Set it, or write $$ for a plain $.")
        return encode(os.environ[name])

    return _VARIABLE.sub(value_of, text)


def expanded_url(url: str) -> str:
    address, mark, query = url.partition("?")
    return expanded(address, "--url") + expanded(mark + query, "--url", _encoded_for_query)


def _encoded_for_query(value: str) -> str:
    """Leaves `%` alone, because the value may have been copied from a URL."""
    return quote(value, safe="%", errors="surrogateescape")


def variables_in(arguments: Iterable[str]) -> list[str]:
    matches = (match for argument in arguments for match in _VARIABLE.finditer(argument))
    return [name for match in matches if (name := match["braced"] or match["bare"])]


def arguments_without_credentials(url: str, headers: Mapping[str, str]) -> list[str]:
    """The `--url` and `--header` arguments that reach a server, with a variable for each value that may be secret."""
    taken: set[str] = set()

    def variable_for(name: str) -> str:
        variable = "$SERVER_" + re.sub(r"\W", "_", name).upper()
        while variable in taken:
            variable += "_"
        taken.add(variable)
        return variable

    arguments = ["--url", _url_without_credentials(url, variable_for)]
    for name, value in headers.items():
        if looks_secret(name):
            continue
        scheme = _AUTHENTICATION_SCHEME.match(value)
        arguments += ["--header", f"{name}: {scheme[0] if scheme else ''}{variable_for(name)}"]
    return arguments


def _url_without_credentials(url: str, variable_for: Callable[[str], str]) -> str:
    """If a credential may be anywhere but in the query's values, the whole URL becomes one variable."""
    parts = urlsplit(url)
    if "@" in parts.netloc or looks_secret(parts.path):
        return variable_for("url")
    parameters = []
    for pair in filter(None, parts.query.split("&")):
        name, _, value = pair.partition("=")
        if not value.strip("=") or not _PARAMETER_NAME.fullmatch(name) or looks_secret(name):
            return variable_for("url")
        parameters.append(f"{name}={variable_for(name)}")
    return parts._replace(path=parts.path.replace("$", "$$"), query="&".join(parameters), fragment="").geturl()
