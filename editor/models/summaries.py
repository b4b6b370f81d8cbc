"""What is worked out from a catalog and stored, so that lists and search need not load it.

None of it is anyone's work: a missing row is made again, and backups leave these tables out.
"""

from django.db import models

from editor.models.catalogs import Catalog, Entry


class Summary(models.Model):
    """Figures of one kind about a catalog. services/listing/summaries.py says when they are current."""

    catalog = models.ForeignKey(Catalog, models.CASCADE, related_name="+")
    kind = models.CharField(max_length=10)
    # Names all that the figures were worked out from.
    stamp = models.TextField()
    # As JSON.
    figures = models.TextField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["catalog", "kind"], name="one_summary_a_kind")]

    def __str__(self) -> str:
        return f"Summary of {self.kind}"


class SearchText(models.Model):
    """The text by which a tool is found, as core/search.py folds it."""

    catalog = models.ForeignKey(Catalog, models.CASCADE, related_name="+")
    entry = models.OneToOneField(Entry, models.CASCADE, related_name="+")
    # The digest of the tool's content, and the version of the code that read it.
    digest = models.CharField(max_length=64)
    code_version = models.CharField(max_length=16)
    name = models.TextField()
    # The name's words, with a space between each two.
    name_words = models.TextField()
    text = models.TextField()

    def __str__(self) -> str:
        return self.name
