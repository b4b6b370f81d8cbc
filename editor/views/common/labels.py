"""What the pages call a parameter's keywords and a tool's annotations."""

from editor.core.i18n import gettext_noop

# The text fields of an opened row.
CONSTRAINT_LABELS = {
    "enum": gettext_noop("Allowed values"),
    "default": gettext_noop("Default"),
    "minimum": gettext_noop("Minimum"),
    "maximum": gettext_noop("Maximum"),
    "minLength": gettext_noop("Min length"),
    "maxLength": gettext_noop("Max length"),
    "minItems": gettext_noop("Min items"),
    "maxItems": gettext_noop("Max items"),
    "format": gettext_noop("Format"),
    "pattern": gettext_noop("Pattern"),
}

# The annotations that describe how a tool behaves.
BEHAVIOUR_LABELS = {
    "readOnlyHint": gettext_noop("Only reads"),
    "destructiveHint": gettext_noop("May destroy data"),
    "idempotentHint": gettext_noop("Safe to repeat"),
    "openWorldHint": gettext_noop("Reaches the outside world"),
}
