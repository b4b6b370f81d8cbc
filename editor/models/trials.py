"""Sample requests, and what models made of them."""

from django.contrib.auth.models import User
from django.db import models

from editor.core.i18n import gettext
from editor.models.catalogs import Catalog, Entry
from editor.models.choices import RunState

_STORED_STATES = [(state.value, state.label) for state in RunState if state != RunState.INTERRUPTED]


class SampleRequest(models.Model):
    """Something that a user might ask of an agent, with the tool that should answer it."""

    catalog = models.ForeignKey(Catalog, models.CASCADE, related_name="requests")
    text = models.TextField()
    # The tool that should be chosen, by its entry so that a rename changes nothing; empty for none.
    entry = models.ForeignKey(Entry, models.CASCADE, null=True, blank=True, related_name="+")
    # As JSON: the expected arguments, or null.
    arguments = models.TextField(default="null")
    # Which model suggested it, as in models/suggestions.py; empty for a person's own.
    origin = models.TextField(blank=True, db_default="", default="")

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.text


class TrialRun(models.Model):
    """One trial with a model, which is asked each sample request `repeats` times."""

    catalog = models.ForeignKey(Catalog, models.CASCADE, related_name="runs")
    model = models.TextField()
    repeats = models.PositiveSmallIntegerField()
    # The release that was tried, or 0 for the draft; and the digest of what the model was sent.
    release = models.PositiveIntegerField()
    digest = models.CharField(max_length=64)
    # As JSON: the requests as they then were.
    requests = models.TextField()
    # A run that a restart cut short stays RUNNING.
    state = models.CharField(max_length=10, choices=_STORED_STATES, default=RunState.RUNNING)
    author = models.ForeignKey(User, models.PROTECT, null=True, blank=True, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        if self.release:
            return gettext("{model} on release {number}").format(model=self.model, number=self.release)
        return gettext("{model} on the draft").format(model=self.model)


class TrialAnswer(models.Model):
    run = models.ForeignKey(TrialRun, models.CASCADE, related_name="answers")
    # The request's place in the run's list.
    place = models.PositiveIntegerField()
    # As JSON: the fields of core.trials.results.Answer.
    answer = models.TextField()

    def __str__(self) -> str:
        return self.answer
