"""Credentials in text."""

import re
from collections.abc import Iterator

from editor.core.jsondoc.values import Json
from editor.core.text.prose import folded
from editor.core.text.stems import name_words

# Each shape comes with the marks that any match holds, so that most texts are ruled out without a pattern.
_SHAPES = [
    (marks.split(), re.compile(pattern))
    for marks, pattern in (
        ("sk- k_live_ k_test_ whsec_", r"\b(?P<secret>(?:sk-|[sr]k_(?:live|test)_|whsec_)[\w-]{16,})"),
        ("ghp_ gho_ ghu_ ghs_ ghr_ _pat_ glpat-", r"\b(?P<secret>(?:gh[pousr]_|github_pat_|glpat-)[\w-]{20,})"),
        ("akia asia", r"\b(?P<secret>A[KS]IA[A-Z0-9]{16})\b"),
        ("xox xapp-", r"\b(?P<secret>(?:xox[abeprs]|xapp)-[\w-]{10,})"),
        ("aiza ya29. y0_ aqvn hf_ npm_ sg.", r"\b(?P<secret>(?:AIza|ya29\.|y0_|AQVN|hf_|npm_|SG\.)[\w.-]{30,})"),
        ("eyj", r"(?<![\w-])(?P<secret>eyJ[\w-]{8,}+\.[\w-]{8,}+\.[\w-]{8,})"),
        (":aa", r"(?<!\d)(?P<secret>\d{8,10}:AA[\w-]{30,})"),
        (
            "hooks.slack api/webhooks",
            r"(?:hooks\.slack\.com/services|discord\.com/api/webhooks)/(?P<secret>[\w/-]{24,})",
        ),
        ("/rest/", r"/rest/\d++/(?P<secret>[a-z0-9]{16})/"),
        ("bearer basic oauth", r"\b(?:Bearer|Basic|OAuth) (?P<secret>[\w.~+/-]{16,}=*)"),
    )
]
_PRIVATE_KEY = re.compile(r"-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----\s*+(?P<secret>[A-Za-z0-9+/=\s]{20,})")
# The password in `https://user:password@host`.
_IN_URL = re.compile(r"://[^\s:/@]{0,100}+:(?P<secret>[^\s/@]{3,200}+)@")
_LABELS = ("passw", "pwd", "secret", "token", "key", "парол", "токен", "ключ", "секрет")
# A value after a word such as "token" or "password": `api key: 9f8b1c7e`.
_LABELLED = re.compile(
    r"(?:(?P<password>passw(?:or)?d|pwd|парол\w{1,2})|secret|token|key|токен\w{0,2}|ключ\w{0,2}|секрет)"
    r"(?: доступа| api)?[\"'`]?(?: ?[:=—] ?| is | )\\?[\"'`«]?(?P<secret>[a-z0-9][\w!@#$%^&*+/=-]{5,})",
    re.I,
)
# Signs that a value is only an illustration: `xxxx`, `your-key`, `${TOKEN}`, `abc123def`.
_DUMMY_MARK = re.compile(r"x{4}|\*{3}|\.\.\.|…|your|example|placeholder|redacted|abc\d+def|^[$<{%\[]|ваш", re.I)
_DUMMY_VALUES = frozenset({"password", "pass", "passwd", "pwd", "secret", "token", "пароль", "mypassword", "key"})
_SECRET_NAMES = frozenset(
    {"password", "passwd", "pwd", "passphrase", "secret", "apikey", "authorization", "credentials"}
)
_SECRET_NAMES |= {"credential", "pin", "cvv", "cvc", "otp", "cookie", "пароль"}
_NOT_SECRET_TOKENS = frozenset({"page", "next", "continuation", "pagination", "sync", "cursor", "from", "to", "base"})
_KEY_KINDS = frozenset({"api", "secret", "private", "access", "auth", "license", "signing", "encryption"})
_RANDOM_RUN = re.compile(r"[A-Za-z0-9+/_=-]{20,}")
# Every credential that is not in a URL or a PEM block has a digit that touches a letter, or follows punctuation.
_DIGIT_IN_WORD = re.compile(
    r"[0-9](?:(?<=[\w!@#$%^&*-]{4}[A-Za-z_!@#$%^&*-].)|(?<=[A-Za-z].)\w{3}|[A-Za-z][\w!@#$%^&*-]{2})"
)
_UUID = re.compile(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}", re.I)


# What follows "password" when its format is described: `8-20`, `base64`.
_PASSWORD_FORMAT = re.compile(r"\d+-|base64|sha")
# Words before "key" or "token" that say whether it is a credential.
_CREDENTIAL_QUALIFIER = re.compile("api|secret|access|auth")
_HARMLESS_QUALIFIER = re.compile("page|next|idempot|public|cursor|object|cache")
_QUALIFIER_LENGTH = 12
_MIN_TEXT_LENGTH = 10
_MIN_KEY_LENGTH = 16


def secrets_in(text: str) -> list[tuple[int, int]]:
    """Where the credentials stand, in order and without overlaps. Dummies such as `sk-xxxx` do not count."""
    spans: list[tuple[int, int]] = []
    if len(text) < _MIN_TEXT_LENGTH or not may_hold_secret(text):
        return spans
    for start, end in sorted(match.span("secret") for match in _candidates(text)):
        if not is_dummy_value(text[start : end + len("...")]) and (not spans or start >= spans[-1][1]):
            spans.append((start, end))
    return spans


def may_hold_secret(text: str) -> bool:
    """A quick look, which rules out most texts."""
    return "PRIVATE KEY" in text or ("@" in text and "://" in text) or _DIGIT_IN_WORD.search(text) is not None


def masked(text: str) -> str:
    """The text with its credentials starred out, and every offset unchanged."""
    for start, end in secrets_in(text):
        text = text[:start] + re.sub(r"[^\n]", "*", text[start:end]) + text[end:]
    return text


def redacted(value: Json, name: str = "") -> Json:
    """A copy of a call's arguments with their credentials replaced, fit for a log."""
    if isinstance(value, dict):
        return {key: redacted(member, name if is_secret_name(name) else key) for key, member in value.items()}
    if isinstance(value, list):
        return [redacted(member, name) for member in value]
    return "***" if is_secret_name(name) or (isinstance(value, str) and looks_secret(value)) else value


def is_dummy_value(value: str) -> bool:
    return bool(_DUMMY_MARK.search(value)) or value.lower() in _DUMMY_VALUES


def looks_secret(value: str) -> bool:
    """Whether a value is unsafe to repeat in a message or a log. When in doubt, it says yes."""
    return bool(secrets_in(value)) or any(is_random(run) for run in _RANDOM_RUN.findall(value))


def is_secret_name(name: str) -> bool:
    *before, head = name_words(name) or ("",)
    if head == "token":
        return _NOT_SECRET_TOKENS.isdisjoint(before)
    return head in _SECRET_NAMES or (head == "key" and not _KEY_KINDS.isdisjoint(before))


def is_random(value: str) -> bool:
    """Whether letters and digits alternate more than they do in a word or an identifier."""
    return len(re.findall(r"[A-Za-z]\d|\d[A-Za-z]", value)) > 1


def _candidates(text: str) -> Iterator[re.Match[str]]:
    lower = folded(text)
    for marks, shape in _SHAPES:
        if any(map(lower.__contains__, marks)):
            yield from (match for match in shape.finditer(text) if re.search(r"\d", match["secret"]))
    if "private key-" in lower:
        yield from _PRIVATE_KEY.finditer(text)
    if "@" in text:
        yield from (match for match in _IN_URL.finditer(text) if not is_dummy_value(match["secret"]))
    for label in _LABELS:
        start = lower.find(label)
        while start >= 0:
            if (match := _LABELLED.match(text, start)) and _is_a_credential(match):
                yield match
            start = lower.find(label, match.end() if match else start + 1)


def _is_a_credential(labelled: re.Match[str]) -> bool:
    value = labelled["secret"]
    if labelled["password"]:
        has_letter_and_digit = re.search(r"[A-Za-z]", value) and re.search(r"\d", value)
        return bool(has_letter_and_digit) and not _PASSWORD_FORMAT.match(value)
    qualifier = labelled.string[max(0, labelled.start() - _QUALIFIER_LENGTH) : labelled.start()].lower()
    if _UUID.fullmatch(value) and not _CREDENTIAL_QUALIFIER.search(qualifier):
        return False
    return len(value) >= _MIN_KEY_LENGTH and is_random(value) and not _HARMLESS_QUALIFIER.search(qualifier)
