from editor.models.accounts import ROLES, AllowedHost, ApiToken, Link, Membership, SignInAttempt
from editor.models.catalogs import Catalog, Entry, Event, Revision
from editor.models.dismissals import Dismissal
from editor.models.reviews import Comment, Decision, Mention, Release, ReviewRequest, Thread
from editor.models.trials import SampleRequest, TrialAnswer, TrialRun

__all__ = [
    "ROLES",
    "AllowedHost",
    "ApiToken",
    "Catalog",
    "Comment",
    "Decision",
    "Dismissal",
    "Entry",
    "Event",
    "Link",
    "Membership",
    "Mention",
    "Release",
    "ReviewRequest",
    "Revision",
    "SampleRequest",
    "SignInAttempt",
    "Thread",
    "TrialAnswer",
    "TrialRun",
]
