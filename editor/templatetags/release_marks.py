"""`{% release_review release.approvers %}` says who approved a release, or that no one did."""

import json

from django import template
from django.conf import settings
from django.contrib.auth.models import User

register = template.Library()


@register.inclusion_tag("review/_release_review.html")
def release_review(stored_approvers: str) -> dict[str, object]:
    approvers = json.loads(stored_approvers)
    # A data folder with accounts is a team's, however it was started. One without has no one to review.
    return {"approvers": approvers, "is_unreviewed": not approvers and (settings.TEAM or User.objects.exists())}
