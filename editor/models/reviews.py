"""Review. Where `entry` is empty, the subject is the server's own details."""

from django.contrib.auth.models import User
from django.db import models

from editor.models.catalogs import Catalog, Entry


class ReviewRequest(models.Model):
    """A request that one person review the catalog. It is open until the next release."""

    catalog = models.ForeignKey(Catalog, models.CASCADE, related_name="review_requests")
    reviewer = models.ForeignKey(User, models.CASCADE, related_name="review_requests")
    author = models.ForeignKey(User, models.PROTECT, related_name="+")
    created_at = models.DateTimeField(auto_now=True)
    # The id of the latest decision that the author knows of. Only a later one brings an outcome to their inbox.
    seen_decision = models.PositiveBigIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["catalog", "reviewer", "author"], name="one_request_a_pair")]

    def __str__(self) -> str:
        return f"Review by {self.reviewer}"


class Decision(models.Model):
    """An approval, or a request for changes. It counts only while its subject is still at `version`."""

    catalog = models.ForeignKey(Catalog, models.CASCADE, related_name="decisions")
    entry = models.ForeignKey(Entry, models.CASCADE, null=True, blank=True, related_name="+")
    reviewer = models.ForeignKey(User, models.PROTECT, related_name="+")
    approves = models.BooleanField()
    # The release that the change was shown against; 0 before the first.
    since_release = models.PositiveIntegerField()
    version = models.CharField(max_length=100)
    # The JSON that the reviewer saw, or null for a removal; for a tool with routing, [tool, routing].
    seen = models.TextField()
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"{self.reviewer} {'approves' if self.approves else 'asks for changes'}"


class Thread(models.Model):
    """A discussion of a tool or of one field, which may suggest new wording."""

    catalog = models.ForeignKey(Catalog, models.CASCADE, related_name="threads")
    entry = models.ForeignKey(Entry, models.CASCADE, null=True, blank=True, related_name="+")
    # The field's JSON pointer; empty for the tool as a whole.
    pointer = models.TextField(blank=True)
    # As JSON: the text at the pointer when the thread began, and the wording proposed for it or null.
    quoted = models.TextField()
    suggested = models.TextField(default="null")
    is_resolved = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"Thread {self.pk}"


class Comment(models.Model):
    thread = models.ForeignKey(Thread, models.CASCADE, related_name="comments")
    author = models.ForeignKey(User, models.PROTECT, null=True, blank=True, related_name="+")
    body = models.TextField(blank=True)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"Comment {self.pk}"


class Mention(models.Model):
    """An unread comment in someone's inbox. It is kept until they open it there, or act on its thread."""

    comment = models.ForeignKey(Comment, models.CASCADE, related_name="+")
    user = models.ForeignKey(User, models.CASCADE, related_name="mentions")
    # Whether the comment has their @name. If not, they are in its thread or made the change that it is about.
    is_by_name = models.BooleanField(default=True)

    def __str__(self) -> str:
        return f"Mention of {self.user}"
