"""A pull from a URL. It is stored so that any server process can say how it is going."""

from django.contrib.auth.models import User
from django.db import models

from editor.models.catalogs import Catalog


class Pull(models.Model):
    """Holds no credential: those stay in the memory of the process that runs the job."""

    key = models.CharField(max_length=32, unique=True)
    user = models.ForeignKey(User, models.CASCADE, null=True, blank=True, related_name="+")
    # The catalog to import into, or empty if the pull is for a new one.
    catalog = models.ForeignKey(Catalog, models.CASCADE, null=True, blank=True, related_name="+")
    plain_url = models.TextField()
    # As JSON: the arguments that would give `toolbrief pull` the same server.
    arguments = models.TextField()
    # How many tools have come so far.
    count = models.PositiveIntegerField(null=True, blank=True)
    # Empty until the job ends. Then, as JSON, the fields of services.importing.pulls.Outcome.
    outcome = models.TextField(blank=True)
    new_catalog = models.ForeignKey(Catalog, models.CASCADE, null=True, blank=True, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"Pull from {self.plain_url}"
