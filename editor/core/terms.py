"""The words for what is stored and compared by an id: roles, severities and states."""

from editor.core.translation import tr, tr_later

_TERMS = {
    text.lower(): text
    for text in (
        tr_later("Viewer"),
        tr_later("Reviewer"),
        tr_later("Editor"),
        tr_later("Owner"),
        tr_later("Error"),
        tr_later("Warning"),
        tr_later("Info"),
        tr_later("Off"),
        tr_later("Added"),
        tr_later("Changed"),
        tr_later("Removed"),
        tr_later("Breaking"),
        tr_later("Released"),
        tr_later("Approved"),
        tr_later("Changes requested"),
        tr_later("Running"),
        tr_later("Finished"),
        tr_later("Cancelled"),
        tr_later("Interrupted"),
        tr_later("Won"),
        tr_later("Lost"),
    )
}


def term(identifier: str) -> str:
    """Capitalised, in the reader's language."""
    return tr(_TERMS[identifier])


_STAND_INS = (tr_later("(server)"), tr_later("(unnamed)"), tr_later("(unfinished text)"))


def shown_name(name: str) -> str:
    """What is stored in place of a name is English; a user's own name is left alone."""
    return tr(name) if name in _STAND_INS else name
