"""The line that points to a sibling, drafted from the sibling's own first sentence."""

import re

from editor.core.caching import memoized
from editor.core.hints.findings import Fix
from editor.core.hints.return_line import line_insertion
from editor.core.i18n import Message
from editor.core.text.lexicon import words
from editor.core.text.prose import WORD, folded
from editor.core.text.secrets import masked
from editor.core.text.stems import stem
from editor.core.text.verbs import base_form
from editor.core.tool import Tool

_POINT_TO_IT = Message("Point to it")
_FOR_A_TASK = Message("To {task}, use {sibling} instead.")
_FOR_A_THING = Message("Not to be confused with {sibling}: {thing}.")
_WHICH_DOES = Message("Not to be confused with {sibling}, which {does}.")
_WITH_A_BLANK = Message("If ⟨the case that it fits better⟩, use {sibling} instead.")

_MAX_WORDS = 22
_MIN_WORDS = 2
# What may stand before the words that say what the tool does: "[Notes] ", "🔧 ADVANCED: ", "Use this tool to ".
_PREAMBLE = re.compile(
    r"(?:\[[^\]]{0,60}\]|[\W_])*+(?:[A-ZА-Я][A-ZА-Я ]{2,24}[:*]++\s)?[\W_]*+"
    r"(?i:(?:use (?:this|it)(?: tool| function)? to|(?:this |a |the )?(?:tool|function|endpoint)(?: is used| used)? to"
    r"|(?:this (?:tool |function )?)?(?:allows|lets|enables|helps) (?:you|users|the user)(?: to)?"
    r"|this (?:tool|function|endpoint)(?: will| can)?|(?:этот )?инструмент(?! для)|позволяет)\s)?"
)
# Where an opening turns to details, or to a docstring's sections.
_DETAILS = re.compile(
    r"[;:]\s|\s[—–-]\s|\s(?:Args|Returns|Parameters)\b|\s:param|\.\s"
    r"|(?:,| and| и) (?:returns?|returning|возвращает)\b|,? (?:such as|e\.g\.|for example|например)"
)
_ASIDE = re.compile(r"\s?\([^()]*\)")
_DETERMINERS = frozenset({"a", "an", "the", "all", "its", "it", "them", "their", "each", "any"})
_NOUN_LINKS = frozenset({"for", "about"})
_GIVING = frozenset({"return", "provide", "give"})
_RUSSIAN_INFINITIVE = re.compile(r"[а-яё]+(?:[аеиоуыя]ть|йти|сти|чь)(?:ся)?")
_RUSSIAN_PRESENT = re.compile(r"[а-яё]+(?:[аеяюу][её]т|[щшжрд][её]т|[дтвсрн]ит)(?:ся)?")
# Nouns that end as verbs do: "отчёт", "расчёт", "стоимость", "кредит".
_RUSSIAN_NOUN = re.compile(r"[а-яё]*(?:ост[ьи]|чать|часть|кредит|аудит|запрет|секрет)")


def point_to(tool: Tool, sibling: Tool) -> Fix:
    line = sibling_line(tool, sibling).text(tool.language)
    return Fix(_POINT_TO_IT, (line_insertion(tool, line),))


def sibling_line(tool: Tool, sibling: Tool) -> Message:
    """It has a blank where the sibling's opening cannot be used, or is the same as this tool's."""
    clause = _what_it_does(sibling)
    if not clause or sibling.language != tool.language or not _tells_apart(clause, tool):
        return _WITH_A_BLANK.format(sibling=sibling.name)
    first = folded(clause.split()[0]).rstrip(",")
    if tool.language == "en" and (task := _english_task(clause)):
        return _FOR_A_TASK.format(task=task, sibling=sibling.name)
    if not _RUSSIAN_NOUN.fullmatch(first):
        if _RUSSIAN_INFINITIVE.fullmatch(first):
            return _FOR_A_TASK.format(task=_uncapitalised(clause), sibling=sibling.name)
        if _RUSSIAN_PRESENT.fullmatch(first):
            return _WHICH_DOES.format(does=_uncapitalised(clause), sibling=sibling.name)
    return _FOR_A_THING.format(thing=_uncapitalised(clause), sibling=sibling.name)


@memoized
def _what_it_does(sibling: Tool) -> str:
    """The opening without its preamble and details. Empty if it is too long, or is not safe to copy."""
    sentence = sibling.prose.first_sentence
    preamble = _PREAMBLE.match(sentence)
    clause = sentence[preamble.end() if preamble else 0 :].replace("**", "")
    if details := _DETAILS.search(_ASIDE.sub(lambda aside: "_" * len(aside[0]), clause)):
        clause = clause[: details.start()]
    if len(clause.split()) > _MAX_WORDS:
        clause = _ASIDE.sub("", clause).partition(", including")[0].partition(" including ")[0]
    clause = clause.rstrip(" .!:,")
    is_plain = clause.isprintable() and not any(mark in clause for mark in "⟨<{") and masked(clause) == clause
    is_whole = clause.count("(") == clause.count(")") and not clause.endswith("?")
    if is_plain and is_whole and _MIN_WORDS <= len(clause.split()) <= _MAX_WORDS:
        return clause
    return ""


def _tells_apart(clause: str, tool: Tool) -> bool:
    if tool.name in clause.split() and not tool.name.isalpha():
        return False
    return _stems(clause) != _stems(_what_it_does(tool))


def _stems(clause: str) -> set[str]:
    return {stem(word) for word in WORD.findall(folded(clause)) if len(word) > 1 and word not in words("function")}


def _english_task(clause: str) -> str | None:
    """`Searches and sorts orders` gives `search and sort orders`. None if the clause does not open with a verb."""
    parts = _uncapitalised(clause).split()
    start = 1 if parts[0].endswith("ly") and base_form(parts[1].lower()) else 0
    opening = parts[start].lower().rstrip(",")
    following = parts[start + 1] if start + 1 < len(parts) else ""
    verb = _infinitive(opening, following)
    if not verb or following == "of":
        return None
    is_conjugated = verb != opening
    if is_conjugated and following in _NOUN_LINKS and verb in words("noun_like_verb"):
        return None  # "Reports for a month" opens with a noun.
    parts[start] = ("get" if verb in _GIVING else verb) + parts[start][len(opening) :]
    if is_conjugated:
        _unconjugate_joined_verbs(parts, start)
    return " ".join(parts)


def _unconjugate_joined_verbs(parts: list[str], first_verb: int) -> None:
    """A word after `and` is a verb if only verbs came before it, or if an article follows it."""
    is_among_verbs = True
    for place in range(first_verb + 1, len(parts)):
        word, before = parts[place].rstrip(","), parts[place - 1]
        if word in ("and", "or", "then"):
            continue
        following = parts[place + 1] if place + 1 < len(parts) else ""
        is_joined = before in ("and", "or", "then") or before.endswith(",")
        verb = _infinitive(word, following) if is_joined else None
        if verb and (is_among_verbs or following in _DETERMINERS):
            parts[place] = verb + parts[place][len(word) :]
        else:
            is_among_verbs = False


def _infinitive(word: str, following: str) -> str | None:
    """A verb that the lexicon lacks is known by the article after it."""
    if verb := base_form(word):
        return verb
    if following not in _DETERMINERS or not word.isalpha() or word in words("function") or word.endswith(("ing", "ed")):
        return None
    if word.endswith("ies"):
        return word.removesuffix("ies") + "y"
    if word.endswith(("sses", "shes", "ches", "xes")):
        return word.removesuffix("es")
    return word if word.endswith("ss") else word.removesuffix("s")


def _uncapitalised(clause: str) -> str:
    """`URL of…` and `GitHub issues…` keep their capitals."""
    first = clause.split()[0]
    return clause[0].lower() + clause[1:] if first[1:].islower() or len(first) == 1 else clause
