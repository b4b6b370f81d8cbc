"""What a model has suggested. None of it changes a catalog until a person accepts it.

An `origin`, here and on revisions and sample requests, is a model's name such as "openai:gpt-5", or PASTED.
"""

from django.db import models
from django.utils import timezone

from editor.models.catalogs import Catalog, Entry
from editor.models.choices import RunState, SuggestionState

# The origin of an answer that was pasted in. Which model wrote it is not known.
PASTED = "pasted"


class SuggestionRun(models.Model):
    """One round of questions to a model, or one pasted answer."""

    catalog = models.ForeignKey(Catalog, models.CASCADE, related_name="suggestion_runs")
    # The one tool that was asked about; empty for the whole catalog.
    entry = models.ForeignKey(Entry, models.CASCADE, null=True, blank=True, related_name="+")
    origin = models.TextField()
    state = models.CharField(max_length=12, default=RunState.RUNNING)
    questions = models.PositiveIntegerField(default=1)
    answered = models.PositiveIntegerField(default=0)
    # How many new suggestions it brought.
    kept = models.PositiveIntegerField(default=0)
    # As JSON: counts by the name of a DropReason; and [question's number, cause] for each question that failed.
    dropped = models.TextField(default="{}")
    errors = models.TextField(default="[]")
    # The job moves this on while it lives, so that any server process can tell a live run from an interrupted one.
    alive_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.origin


class SuggestedEdit(models.Model):
    """New text for one description. It holds only while the text at `pointer` is still `old`."""

    entry = models.ForeignKey(Entry, models.CASCADE, related_name="suggested_edits")
    pointer = models.TextField()
    old = models.TextField(blank=True)
    new = models.TextField(blank=True)
    reason = models.TextField(blank=True)
    origin = models.TextField()
    state = models.CharField(max_length=10, choices=SuggestionState, default=SuggestionState.OPEN)

    def __str__(self) -> str:
        return f"{self.pointer} of tool {self.entry_id}"


class SuggestedPair(models.Model):
    """It waits among the look-alikes until it is settled. `first` is the entry with the lower id."""

    first = models.ForeignKey(Entry, models.CASCADE, related_name="+")
    second = models.ForeignKey(Entry, models.CASCADE, related_name="+")
    reason = models.TextField(blank=True)
    origin = models.TextField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["first", "second"], name="one_suggestion_a_pair")]

    def __str__(self) -> str:
        return f"Tools {self.first_id} and {self.second_id}"


class SuggestedRequest(models.Model):
    """It becomes a SampleRequest when it is accepted."""

    catalog = models.ForeignKey(Catalog, models.CASCADE, related_name="suggested_requests")
    text = models.TextField()
    # The tool that should be chosen; empty for none.
    entry = models.ForeignKey(Entry, models.CASCADE, null=True, blank=True, related_name="+")
    origin = models.TextField()
    state = models.CharField(max_length=10, choices=SuggestionState, default=SuggestionState.OPEN)

    def __str__(self) -> str:
        return self.text
