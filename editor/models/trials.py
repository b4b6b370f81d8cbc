"""Sample requests, and what models made of them."""

from datetime import timedelta

from django.contrib.auth.models import User
from django.db import models
from django.db.models.functions import Now

from editor.core.i18n import gettext
from editor.models.catalogs import Catalog, Entry
from editor.models.choices import RunState

# A run's job gives a heartbeat about once a second. After this long without one, its process is taken for dead.
_MAX_SILENCE = timedelta(seconds=10)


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


class TrialRunQuerySet(models.QuerySet["TrialRun"]):
    def live(self) -> "TrialRunQuerySet":
        """Those under way in any server process. The clock is the database's, which all processes share."""
        return self.filter(state=RunState.RUNNING, alive_at__gte=Now() - _MAX_SILENCE)

    def of_one_wording(self) -> "TrialRunQuerySet":
        """The runs on the draft or on a release, without those that try suggested edits."""
        return self.filter(tried_edits="")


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
    # Empty, unless the run asks twice: with the draft, and with suggested edits made to it. Then, as JSON, the fields
    # of services.trials.suggestion_trials.TriedEdits.
    tried_edits = models.TextField(blank=True, default="", db_default="")
    # A run whose process died stays RUNNING, with a heartbeat that grows old.
    state = models.CharField(max_length=11, choices=RunState.choices, default=RunState.RUNNING)
    alive_at = models.DateTimeField(null=True, blank=True)
    author = models.ForeignKey(User, models.PROTECT, null=True, blank=True, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)

    objects = TrialRunQuerySet.as_manager()

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        if self.tried_edits:
            return gettext("{model} on suggested edits").format(model=self.model)
        if self.release:
            return gettext("{model} on release {number}").format(model=self.model, number=self.release)
        return gettext("{model} on the draft").format(model=self.model)


class TrialAnswer(models.Model):
    run = models.ForeignKey(TrialRun, models.CASCADE, related_name="answers")
    # The request's place in the run's list.
    place = models.PositiveIntegerField()
    # As JSON: the fields of core.trials.results.Answer.
    answer = models.TextField()
    # Whether the model was sent the tools with the run's `tried_edits` made.
    with_edits = models.BooleanField(default=False, db_default=False)

    def __str__(self) -> str:
        return self.answer
