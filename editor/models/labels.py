"""Shows stored ids and placeholder names in the reader's language."""

from editor.core.i18n import gettext, gettext_noop
from editor.models.choices import ChangeKind, RankChange, ReviewState, Role, RuleLevel, RunState

_LABELS = dict(
    Role.choices + RuleLevel.choices + ChangeKind.choices + ReviewState.choices + RunState.choices + RankChange.choices
)
_PLACEHOLDER_NAMES = (gettext_noop("(server)"), gettext_noop("(unnamed)"))


def label_of(value: str) -> str:
    """The capitalised label of a role, level or state. Templates call it as `|label`."""
    return str(_LABELS[value])


def shown_name(name: str) -> str:
    """Translates a placeholder that was stored in place of a name. A user's own name is left alone."""
    return gettext(name) if name in _PLACEHOLDER_NAMES else name
