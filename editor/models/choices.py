"""The fixed sets of values that are stored or compared by an id, each with its label."""

from django.db.models import TextChoices
from django.utils.translation import gettext_lazy


class Role(TextChoices):
    """A person's role on a catalog. Each role may do all that those before it may."""

    VIEWER = "viewer", gettext_lazy("Viewer")
    REVIEWER = "reviewer", gettext_lazy("Reviewer")
    EDITOR = "editor", gettext_lazy("Editor")
    OWNER = "owner", gettext_lazy("Owner")


class Severity(TextChoices):
    """The core's severities, gravest first."""

    ERROR = "error", gettext_lazy("Error")
    WARNING = "warning", gettext_lazy("Warning")
    INFO = "info", gettext_lazy("Info")


class RuleLevel(TextChoices):
    """What a catalog can set a rule to."""

    ERROR = "error", gettext_lazy("Error")
    WARNING = "warning", gettext_lazy("Warning")
    INFO = "info", gettext_lazy("Info")
    OFF = "off", gettext_lazy("Off")


class ChangeKind(TextChoices):
    """The headings of a release's summary. A breaking change is also listed as changed or removed."""

    ADDED = "added", gettext_lazy("Added")
    CHANGED = "changed", gettext_lazy("Changed")
    REMOVED = "removed", gettext_lazy("Removed")
    BREAKING = "breaking", gettext_lazy("Breaking")


class ReviewState(TextChoices):
    """Where a tool stands once it is released or decided on, or once its approved change is withdrawn."""

    RELEASED = "released", gettext_lazy("Released")
    APPROVED = "approved", gettext_lazy("Approved")
    CHANGES_REQUESTED = "changes requested", gettext_lazy("Changes requested")
    WITHDRAWN = "withdrawn", gettext_lazy("Withdrawn")


class RunState(TextChoices):
    """The state of a trial run. A run that is stored as RUNNING but has no heartbeat is shown as INTERRUPTED."""

    RUNNING = "running", gettext_lazy("Running")
    FINISHED = "finished", gettext_lazy("Finished")
    CANCELLED = "cancelled", gettext_lazy("Cancelled")
    INTERRUPTED = "interrupted", gettext_lazy("Interrupted")


class SuggestionState(TextChoices):
    """What a person has done with a model's suggestion."""

    OPEN = "open"
    ACCEPTED = "accepted"
    REJECTED = "rejected"


class RankChange(TextChoices):
    """Whether an edit won or lost a tool the first place for a sample request."""

    WON = "won", gettext_lazy("Won")
    LOST = "lost", gettext_lazy("Lost")


class EventKind(TextChoices):
    """A tool was deleted, restored, moved or rerouted, or the server's details, the policy or a role were changed."""

    DELETED = "deleted"
    RESTORED = "restored"
    MOVED = "moved"
    ROUTED = "routed"
    DETAILS = "details"
    POLICY = "policy"
    ROLE = "role"


class Source(TextChoices):
    """Where a revision or an event came from, if it was not made by hand."""

    PUSH = "push"
    IMPORT = "import"
    RESTORE = "restore"


class LinkPurpose(TextChoices):
    """A one-time link makes the first admin, invites a person, or resets a password."""

    SETUP = "setup"
    INVITE = "invite"
    RESET = "reset"
