"""Every way to read a tool: plainly, in harmony, or as one client sends it."""

from functools import cache
from typing import NamedTuple

from editor.core.clients.breaches import breaches
from editor.core.clients.sending import as_sent, definition
from editor.core.clients.steps import ALL_DESCRIPTIONS_REMOVED
from editor.core.clients.table import Client, all_clients
from editor.core.hints.findings import Hint
from editor.core.i18n import gettext, gettext_noop, number
from editor.core.jsondoc.codec import pretty
from editor.core.preview import harmony, plain
from editor.core.preview.losses import Loss, lost_keywords
from editor.core.schema.parameters import INPUT
from editor.core.tool import DESCRIPTION, Tool
from editor.core.toolset import Toolset

_NEUTRAL = gettext_noop("A neutral layout of all that the model is sent; not any one model's prompt.")
_HARMONY = gettext_noop(
    "Exact for gpt-oss; approximate for hosted GPT models. Source: openai-harmony 0.0.8, 2026-12-25."
)
_EXACT = gettext_noop("Exact as a request; the provider's own prompt is not published.")
_APPROXIMATE = gettext_noop("Approximate.")


class View(NamedTuple):
    id: str
    title: str
    trust: str
    client: Client | None = None

    @property
    def label(self) -> str:
        """How far it can be trusted, with its source and date."""
        if not (client := self.client):
            return gettext(self.trust)
        source = gettext("Source: {source}, {date}.").format(source=gettext(client.source), date=client.date)
        return f"{gettext(self.trust)} {source} {gettext(client.remark)}".strip()


class Preview(NamedTuple):
    text: str
    losses: list[Loss]
    breaches: list[Hint]


@cache
def all_views() -> dict[str, View]:
    views = [
        View("plain", gettext_noop("Plain"), _NEUTRAL),
        View("harmony", "Harmony (gpt-oss)", _HARMONY),
        *(
            View(client.id, client.title, _EXACT if client.exact else _APPROXIMATE, client)
            for client in all_clients().values()
        ),
    ]
    return {view.id: view for view in views}


def catalog_text(toolset: Toolset, view: View) -> str:
    if client := view.client:
        return pretty([definition(tool, client, as_sent(tool, client, toolset.server)) for tool in toolset.tools])
    return harmony.namespace_text(toolset.tools) if view.id == "harmony" else plain.catalog_text(toolset)


def preview(tool: Tool, toolset: Toolset, view: View) -> Preview:
    if view.client:
        return _client_preview(tool, toolset, view.client)
    if view.id == "harmony":
        return Preview(harmony.function_text(tool), list(lost_keywords(tool, harmony.shown_part(tool.schema))), [])
    return Preview(plain.tool_text(tool), [], [])


def _client_preview(tool: Tool, toolset: Toolset, client: Client) -> Preview:
    sent = as_sent(tool, client, toolset.server)
    losses = [Loss(INPUT + at, f"{effect}.") for at, effect in sent.changes]
    if not client.strict:
        lost_descriptions = any(gettext(ALL_DESCRIPTIONS_REMOVED) in effect for _, effect in sent.changes)
        explained = frozenset({"description"} if lost_descriptions else ())
        losses += lost_keywords(tool, sent.schema, explained)
    if cut := len(tool.description) - len(sent.description):
        losses.insert(0, Loss(DESCRIPTION, gettext("the last {cut} characters are cut.").format(cut=number(cut))))
    if not sent.name.endswith(tool.name):
        losses.insert(0, Loss("/name", gettext("changed on the way, so other tools' mentions of it no longer match.")))
    # A strict view shows the rewritten schema, so it reports only the breaches that the rewrite leaves.
    subject = Tool(tool.raw | {"inputSchema": sent.schema}) if client.exact and client.steps else tool
    among = toolset.with_tool_at(toolset.tools.index(tool), subject) if subject is not tool else toolset
    return Preview(pretty(definition(tool, client, sent)), losses, list(breaches(subject, among, client)))
