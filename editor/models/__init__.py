from editor.models.accounts import AllowedHost, ApiToken, Link, Membership, SignInAttempt
from editor.models.catalogs import Catalog, Entry, Event, Revision
from editor.models.choices import (
    ChangeKind,
    EventKind,
    LinkPurpose,
    RankChange,
    ReviewState,
    Role,
    RuleLevel,
    RunState,
    Severity,
    Source,
    SuggestionState,
)
from editor.models.dismissals import Dismissal
from editor.models.pairs import SettledPair
from editor.models.pulls import Pull
from editor.models.releases import Release, ReleasePiece
from editor.models.reviews import Comment, Decision, Mention, ReviewRequest, Thread
from editor.models.suggestions import PASTED, SuggestedEdit, SuggestedPair, SuggestedRequest, SuggestionRun
from editor.models.summaries import SearchText, Summary
from editor.models.trials import SampleRequest, TrialAnswer, TrialRun

__all__ = [
    "PASTED",
    "AllowedHost",
    "ApiToken",
    "Catalog",
    "ChangeKind",
    "Comment",
    "Decision",
    "Dismissal",
    "Entry",
    "Event",
    "EventKind",
    "Link",
    "LinkPurpose",
    "Membership",
    "Mention",
    "Pull",
    "RankChange",
    "Release",
    "ReleasePiece",
    "ReviewRequest",
    "ReviewState",
    "Revision",
    "Role",
    "RuleLevel",
    "RunState",
    "SampleRequest",
    "SearchText",
    "SettledPair",
    "Severity",
    "SignInAttempt",
    "Source",
    "SuggestedEdit",
    "SuggestedPair",
    "SuggestedRequest",
    "SuggestionRun",
    "SuggestionState",
    "Summary",
    "Thread",
    "TrialAnswer",
    "TrialRun",
]
