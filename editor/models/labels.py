"""The words for what is stored and compared by an id: roles, severities and states."""

from editor.core.i18n import gettext, gettext_noop

_TERMS = {
    text.lower(): text
    for text in (
        gettext_noop("Viewer"),
        gettext_noop("Reviewer"),
        gettext_noop("Editor"),
        gettext_noop("Owner"),
        gettext_noop("Error"),
        gettext_noop("Warning"),
        gettext_noop("Info"),
        gettext_noop("Off"),
        gettext_noop("Added"),
        gettext_noop("Changed"),
        gettext_noop("Removed"),
        gettext_noop("Breaking"),
        gettext_noop("Released"),
        gettext_noop("Approved"),
        gettext_noop("Changes requested"),
        gettext_noop("Running"),
        gettext_noop("Finished"),
        gettext_noop("Cancelled"),
        gettext_noop("Interrupted"),
        gettext_noop("Won"),
        gettext_noop("Lost"),
    )
}


def term(identifier: str) -> str:
    """Capitalised, in the reader's language."""
    return gettext(_TERMS[identifier])


_STAND_INS = (gettext_noop("(server)"), gettext_noop("(unnamed)"), gettext_noop("(unfinished text)"))


def shown_name(name: str) -> str:
    """What is stored in place of a name is English; a user's own name is left alone."""
    return gettext(name) if name in _STAND_INS else name
