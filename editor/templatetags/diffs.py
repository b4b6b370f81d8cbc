"""The one way in which pages show a change: `{% diff old new %}`.

The markup is built here because every space in it shows, which a template's layout would not allow.
"""

import re
from itertools import groupby

from django import template
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString, mark_safe

from editor.core.diff.fields import FieldChange
from editor.core.diff.items import item_diff
from editor.core.diff.outline import is_flat_list, item_text, outline
from editor.core.diff.passages import Passage, passages
from editor.core.diff.words import Piece
from editor.core.i18n import counted, gettext
from editor.core.jsondoc.codec import inline
from editor.core.jsondoc.pointer import MISSING
from editor.core.jsondoc.values import Json
from editor.core.text.invisible import made_visible

register = template.Library()

_KINDS_ON_SIDE = {"old": ("same", "removed", "moved-away"), "new": ("same", "added", "moved-here")}
# How much stays in view next to a change, and the least that is worth folding.
_CONTEXT_CHARACTERS = 120
_MIN_FOLDED_CHARACTERS = 240
_CONTEXT_ITEMS = 3
_MIN_FOLDED_ITEMS = 8
# A list with a longer item holds sentences, whose words are worth comparing.
_MAX_WORDS_IN_ITEM = 3
_REST_OF_WORD = re.compile(r"\S{0,30}\s*")


@register.simple_tag
def diff(old: Json, new: Json, side: str = "") -> SafeString:
    """Compares two texts or JSON values, of which one may be MISSING.

    With a `side`, "old" or "new", it shows that version alone and highlights what the other lacks. That suits a choice.
    """
    if _are_lists_of_items(old, new):
        body = _items(item_diff(_item_texts(old), _item_texts(new)), side)
    else:
        body = _text(passages(*_texts(old, new)), side)
    if not body:
        is_absent = (old if side == "old" else new) is MISSING
        body = format_html('<span class="diff-note">{}</span>', gettext("not set") if is_absent else gettext("empty"))
    return mark_safe(f'<div class="diff">{body}</div>')


@register.simple_tag
def field_diff(change: FieldChange, side: str = "") -> SafeString:
    """As `diff`. A whole tool that was added or removed is shown as the model reads it."""
    if change.pointer or MISSING not in (change.old, change.new):
        return diff(change.old, change.new, side)
    old, new = change.texts
    return mark_safe(f'<div class="diff">{_whole("removed", old) if old else _whole("added", new)}</div>')


def _are_lists_of_items(old: Json, new: Json) -> bool:
    lists = [value for value in (old, new) if value is not MISSING]
    if not all(map(is_flat_list, lists)):
        return False
    return all(len(str(item).split()) <= _MAX_WORDS_IN_ITEM for value in lists for item in value)


def _item_texts(value: Json) -> list[str]:
    return [] if value is MISSING else [item_text(item) for item in value]


def _texts(old: Json, new: Json) -> tuple[str, str]:
    are_texts = all(isinstance(value, str) or value is MISSING for value in (old, new))
    write = str if are_texts else outline
    was, now = ("" if value is MISSING else write(value) for value in (old, new))
    if was == now and not are_texts and MISSING not in (old, new):
        return inline(old), inline(new)  # Two values can have one outline.
    return was, now


def _text(found: list[Passage], side: str) -> str:
    parts = []
    for passage in found:
        if passage.is_rewrite and not side:
            parts.append(_rewrite(passage))
        elif passage.is_rewrite and len(found) == 1:
            # Highlighting every word would tell nothing.
            parts += [_shown(text) for kind, text in passage.pieces if kind in _KINDS_ON_SIDE[side]]
        else:
            for piece in passage.pieces:
                if piece.kind == "same":
                    is_first, is_last = piece is found[0].pieces[0], piece is found[-1].pieces[-1]
                    parts.append(_unchanged_text(piece.text, is_first, is_last, side))
                else:
                    parts.append(_marked(piece, side))
    return "".join(parts)


def _rewrite(passage: Passage) -> str:
    old, new = passage.pieces
    before = _whole("removed", old.text.rstrip(), gettext("Before"))
    after = _whole("added", new.text.rstrip(), gettext("After"))
    return f'<div class="diff-rewrite">{before}{after}</div>'


def _whole(kind: str, text: str, heading: str = "") -> str:
    tag, sign, label = ("ins", "+", gettext("Added")) if kind == "added" else ("del", "−", gettext("Removed"))
    return (
        f'<div class="diff-whole {kind}"><span class="diff-note">{sign} {escape(heading or label)}</span>'
        f"<{tag}>{_shown(text)}</{tag}></div>"
    )


def _marked(piece: Piece, side: str) -> str:
    kind, text = piece
    shown = _shown(text)
    if text.isspace():
        shown = shown.replace("\n", "↵\n")
    if side:
        return _spoken(gettext("differs:"), f"<mark>{shown}</mark>") if kind in _KINDS_ON_SIDE[side] else ""
    if kind == "removed":
        return _spoken(gettext("removed:"), f"<del>{shown}</del>")
    if kind == "added":
        return _spoken(gettext("added:"), f"<ins>{shown}</ins>")
    label = gettext("moved from here") if kind == "moved-away" else gettext("moved here")
    return f'<span class="{kind}"><span class="diff-note">{escape(label)} </span>{_spoken("", shown)}</span>'


def _spoken(label: str, html: str) -> str:
    """Most screen readers pass over <ins> and <del> in silence, so the two ends of a mark are also said in words."""
    start = f'<span class="diff-spoken"> [{escape(label)} </span>' if label else ""
    return f'{start}{html}<span class="diff-spoken"> {escape(gettext("end of change"))}] </span>'


def _unchanged_text(text: str, is_first: bool, is_last: bool, side: str) -> str:
    start = 0 if is_first else _next_word(text, _CONTEXT_CHARACTERS)
    end = len(text) if is_last else _next_word(text, max(0, len(text) - _CONTEXT_CHARACTERS))
    if end - start < _MIN_FOLDED_CHARACTERS or (is_first and is_last):
        return _shown(text)
    hidden = text[start:end]
    fold = _fold(counted(len(hidden.split()), "unchanged word"), _shown(hidden), side)
    return _shown(text[:start]) + fold + _shown(text[end:])


def _next_word(text: str, position: int) -> int:
    rest = _REST_OF_WORD.match(text, position)
    return rest.end() if rest else position


def _fold(summary: str, html: str, side: str) -> str:
    if side:
        # One side stands inside a choice's label, where a click must choose.
        return f'<span class="diff-note diff-fold">… {escape(summary)}</span>'
    return f'<details class="diff-fold"><summary class="diff-note">{escape(summary)}</summary>{html}</details>'


def _items(pieces: list[Piece], side: str) -> str:
    # A moved item is short and has a label, so its new place is enough.
    kinds = _KINDS_ON_SIDE.get(side, ("same", "removed", "added", "moved-here"))
    parts = []
    for is_same, run in groupby((piece for piece in pieces if piece.kind in kinds), lambda piece: piece.kind == "same"):
        items = [_item(piece, side) for piece in run]
        hidden = items[_CONTEXT_ITEMS:-_CONTEXT_ITEMS]
        if is_same and len(hidden) >= _MIN_FOLDED_ITEMS:
            fold = _fold(counted(len(hidden), "unchanged item"), " ".join(hidden), side)
            items[_CONTEXT_ITEMS:-_CONTEXT_ITEMS] = [fold]
        parts += items
    return " ".join(parts).replace("</details> ", "</details>")


def _item(piece: Piece, side: str) -> str:
    html = _shown(piece.text) if piece.kind == "same" else _marked(piece, side)
    return f'<span class="diff-item">{html}</span>'


def _shown(text: str) -> str:
    """Invisible characters are spelt out, so that they can be judged."""
    return escape(made_visible(text))
