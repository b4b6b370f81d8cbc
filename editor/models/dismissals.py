"""Findings that someone has dismissed."""

from django.db import models

from editor.models.catalogs import Entry


class Dismissal(models.Model):
    """Hides the finding with this fingerprint, and so lasts until the text that it is about changes."""

    entry = models.ForeignKey(Entry, models.CASCADE, related_name="dismissals")
    rule = models.CharField(max_length=60)
    fingerprint = models.CharField(max_length=16)
    reason = models.TextField()
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["entry", "fingerprint"], name="one_dismissal_a_finding")]

    def __str__(self) -> str:
        return f"{self.rule} on tool {self.entry_id}"
