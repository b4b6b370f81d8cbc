"""The tags and filters that many templates use. They are built in, so no template needs to load them."""

import html
import re
from datetime import datetime
from functools import cache, lru_cache
from pathlib import Path

import markdown
import nh3
from django import template
from django.conf import settings
from django.http import HttpRequest
from django.templatetags.static import static
from django.urls import reverse
from django.utils import timezone
from django.utils.html import escape, format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe

from editor.core.i18n import Message, counted, gettext, number
from editor.core.text.invisible import made_visible
from editor.core.tokens import tool_tokens
from editor.models.labels import label_of, shown_name
from editor.services.access import may
from editor.services.review.pending import Pending
from editor.templatetags.markdown_lists import SeparateLists

register = template.Library()
_SYMBOL = re.compile(r'<symbol id="(\w+)"[^>]*>(.*?)</symbol>')
_IMPORT = re.compile(r'^import .*"\./(.+)";', re.M)
_CODE = re.compile(r"`([^`\n]+)`")
_LINE = re.compile(r"[^\n]*\n|[^\n]+")
# The stylesheet has the classes in1 to in6.
_MAX_INDENT_LEVEL = 6
_MINUTE = 60
_HOUR = 60 * _MINUTE
_DAY = 24 * _HOUR


@register.simple_tag
@cache
def icon(name: str) -> SafeString:
    """An icon from icons.svg, written inline: a browser draws that faster than a reference to a sprite."""
    shapes = dict(_SYMBOL.findall(Path(__file__).with_name("icons.svg").read_text("utf-8")))
    return format_html('<svg class="icon" viewBox="0 0 16 16" aria-hidden="true">{}</svg>', mark_safe(shapes[name]))


@register.simple_tag
@cache
def preload_imports(script: str) -> SafeString:
    """Preloads every module that the script imports, which a browser would otherwise discover a level at a time."""
    needed = [script]
    for name in needed:  # The list grows as imports are found.
        source = Path(settings.STATICFILES_DIRS[0], f"js/{name}").read_text("utf-8")
        needed += [each for each in _IMPORT.findall(source) if each not in needed]
    urls = [(static(f"js/{name}"),) for name in needed if name != script]
    return format_html_join("", '<link rel="modulepreload" href="{}">', urls)


@register.simple_tag
def field(name: str, value: str, kind: str, *, row: str = "", label: str = "", placeholder: str = "") -> SafeString:
    """A textarea over its mirror (see static/js/fields.js). `kind` holds CSS classes: line, tall, code, json.

    A large form has hundreds of fields, for which an included template is too slow.
    """
    name = html.escape(f"{row}.{name}" if row else name)
    text = html.escape(value)
    attributes = ""
    if label:
        attributes += f' aria-label="{html.escape(label)}"'
    if placeholder:
        attributes += f' placeholder="{html.escape(placeholder)}"'
    if "code" in kind:
        attributes += ' spellcheck="false" autocapitalize="off"'
    # A browser drops the first line break in a textarea, so one is added to protect the text's own.
    return mark_safe(
        f'<div class="field {kind}"><div class="mirror" aria-hidden="true">{text}\n</div>'
        f'<textarea id="f-{name}" name="{name}" rows="1"{attributes}>\n{text}</textarea></div>'
    )


@register.filter
def with_code(message: Message | Exception | str) -> SafeString:
    """A message in the reader's language, escaped, with what stands in backticks as code."""
    return mark_safe(_CODE.sub(r"<code>\1</code>", escape(str(message))))


@register.filter
def with_tool_links(message: str, pending: Pending) -> SafeString:
    """As `with_code`, with a link from each tool's name."""
    entry_ids = {tool.name: entry_id for entry_id, tool in pending.snapshot.tools.items()}

    def link(match: re.Match[str]) -> str:
        code = f"<code>{match[1]}</code>"
        entry_id = entry_ids.get(html.unescape(match[1]))
        if not entry_id:
            return code
        return f'<a href="{reverse("tool", args=[pending.catalog.pk, entry_id])}">{code}</a>'

    return mark_safe(_CODE.sub(link, escape(message)))


@register.filter
def hanging_indent(text: str) -> SafeString:
    """Raw text, a span to a line, so that a wrapped line can continue under its own indent."""
    return mark_safe("".join(map(_indented_span, _LINE.findall(text))))


@lru_cache(maxsize=4096)
def _indented_span(line: str) -> str:
    """A keystroke changes one line of a preview that may have thousands."""
    spaces = len(line) - len(line.lstrip(" "))
    return f'<span class="in{min(spaces // 2, _MAX_INDENT_LEVEL)}">{escape(line)}</span>'


@register.filter
def rendered_markdown(source: str) -> SafeString:
    """Python-Markdown lets raw HTML and `javascript:` links through, so its output is always sanitised."""
    renderer = markdown.Markdown(extensions=["fenced_code", "tables"])
    # People quote tags when they discuss text; those should show, not vanish.
    renderer.preprocessors.deregister("html_block")
    renderer.inlinePatterns.deregister("html")
    # This runs after fenced code, whose priority is 25, has been set aside.
    renderer.preprocessors.register(SeparateLists(renderer), "separate_lists", 20)
    try:
        return mark_safe(nh3.clean(renderer.convert(source), tags=nh3.ALLOWED_TAGS - {"img"}))
    except RecursionError:
        return format_html("<pre>{}</pre>", source)


@register.filter
def return_url(request: HttpRequest) -> str:
    """Where to return after switching language. A page that answered a POST cannot be loaded again."""
    return request.get_full_path() if request.method == "GET" else "/"


@register.filter
def breakable(name: str) -> SafeString:
    """Lets a long name wrap after its underscores."""
    return mark_safe(escape(name).replace("_", "_<wbr>"))


@register.filter
def ago(moment: datetime) -> str:
    seconds = int((timezone.now() - moment).total_seconds())
    if seconds >= _DAY:
        return gettext("{days} ago").format(days=counted(seconds // _DAY, "day"))
    if seconds >= _HOUR:
        return gettext("{hours} ago").format(hours=counted(seconds // _HOUR, "hour"))
    if seconds >= _MINUTE:
        return gettext("{minutes} min ago").format(minutes=seconds // _MINUTE)
    return gettext("just now")


register.filter("counted", counted)
register.filter("gettext", gettext)
register.filter("label", label_of)
register.filter("shown_name", shown_name)
register.filter("number", number)
register.filter("visible", made_visible)
register.filter("tokens", tool_tokens)
register.filter("may", may)
