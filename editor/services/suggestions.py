"""The suggestions that wait for a person."""

from django.db.models import Q, QuerySet

from editor.models import Catalog, SuggestedEdit, SuggestedRequest, SuggestionState


def open_edits(catalog: Catalog) -> QuerySet[SuggestedEdit]:
    """In the catalog's order, without those for deleted tools. An edit's `old` text may have changed since."""
    edits = SuggestedEdit.objects.filter(entry__catalog=catalog, entry__deleted_at=None, state=SuggestionState.OPEN)
    return edits.order_by("entry__position", "entry", "pk")


def open_requests(catalog: Catalog) -> QuerySet[SuggestedRequest]:
    """Without those for deleted tools, and those that the catalog has got in another way meanwhile."""
    requests = catalog.suggested_requests.filter(Q(entry=None) | Q(entry__deleted_at=None), state=SuggestionState.OPEN)
    return requests.exclude(text__in=catalog.requests.values("text")).order_by("pk")
