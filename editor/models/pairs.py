"""Pairs of look-alike tools that an author has settled."""

from django.db import models

from editor.models.catalogs import Entry


class SettledPair(models.Model):
    """It names entries, so it outlasts edits and renames. `first` is the one with the lower id."""

    first = models.ForeignKey(Entry, models.CASCADE, related_name="+")
    second = models.ForeignKey(Entry, models.CASCADE, related_name="+")
    is_confusable = models.BooleanField()
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["first", "second"], name="one_answer_a_pair")]

    def __str__(self) -> str:
        return f"Tools {self.first_id} and {self.second_id}"
