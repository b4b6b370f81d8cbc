"""The clients, as table.toml describes them."""

import datetime
import hashlib
import re
import tomllib
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple


class Client(NamedTuple):
    id: str
    title: str
    source: str
    date: datetime.date
    shape: str
    limits: Sequence[Mapping[str, Any]]
    exact: bool = False
    """It is an API, which is sent just what the export holds."""
    strict: bool = False
    name: Mapping[str, Any] = {}
    steps: Sequence[str] = ()
    formats: Sequence[str] = ()
    keywords: Sequence[str] = ()
    most_description: int | None = None
    most_schema_bytes: int = 0
    remark: str = ""

    def uncut_name(self, server: str, tool: str) -> str:
        """The name that the client makes for a tool, before it shortens it."""
        if not self.name:
            return tool
        prefix = (server or "server")[: self.name.get("most_server")]
        name = self.name["template"].format(
            server=prefix.lower() if self.name.get("lower_server") else prefix, tool=tool
        )
        return re.sub(f"[^{self.name['kept']}]", "_", name)

    def name_sent(self, server: str, tool: str) -> str:
        name = self.uncut_name(server, tool)
        most: int = self.name.get("most", len(name))
        if len(name) <= most:
            return name
        if self.name["cut"] == "middle":
            half = (most - len("...")) // 2
            return f"{name[:half]}...{name[-half:]}"
        ending = "_" + hashlib.sha256(tool.encode()).hexdigest()[:12] if self.name["cut"] == "hash" else ""
        return name[: most - len(ending)] + ending


@cache
def all_clients() -> dict[str, Client]:
    table = tomllib.loads(Path(__file__).with_name("table.toml").read_text("utf-8"))
    clients = {}
    for name, entry in table.items():
        base = table.get(entry.pop("like", ""), {})
        fields = base | entry
        fields["limits"] = [*base.get("limits", ()), *entry["limits"]]
        clients[name] = Client(name, **fields)
    return clients
