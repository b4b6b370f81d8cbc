"""People in team mode: their roles, their one-time links and their tokens. Secrets are stored only as hashes."""

from django.contrib.auth.models import User
from django.db import models

from editor.models.catalogs import Catalog
from editor.models.choices import LinkPurpose, Role


class Membership(models.Model):
    catalog = models.ForeignKey(Catalog, models.CASCADE, related_name="memberships")
    user = models.ForeignKey(User, models.CASCADE, related_name="memberships")
    role = models.CharField(max_length=10, choices=Role)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["catalog", "user"], name="one_role_a_person")]

    def __str__(self) -> str:
        return f"{self.user} as {self.role}"


class Link(models.Model):
    """Lets one person in once: as the first admin, as a new member, or to reset `user`'s password."""

    purpose = models.CharField(max_length=10, choices=LinkPurpose)
    digest = models.CharField(max_length=64, unique=True)
    user = models.ForeignKey(User, models.CASCADE, null=True, blank=True, related_name="+")
    issuer = models.ForeignKey(User, models.CASCADE, null=True, blank=True, related_name="+")
    # An invitation may also give a role.
    catalog = models.ForeignKey(Catalog, models.CASCADE, null=True, blank=True, related_name="+")
    role = models.CharField(max_length=10, choices=Role, blank=True)
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"A link to {self.purpose}"


class ApiToken(models.Model):
    user = models.ForeignKey(User, models.CASCADE, related_name="api_tokens")
    name = models.TextField()
    digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.name


class SignInAttempt(models.Model):
    """An attempt to sign in, kept until one succeeds or it grows old. `username` holds a hash of the name."""

    MAX_ADDRESS_LENGTH = 64

    username = models.CharField(max_length=150, db_index=True)
    address = models.CharField(max_length=MAX_ADDRESS_LENGTH, db_index=True)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"{self.username} from {self.address}"


class AllowedHost(models.Model):
    """A host that may be pulled from although its address is not public."""

    name = models.CharField(max_length=255, unique=True)

    def __str__(self) -> str:
        return self.name
