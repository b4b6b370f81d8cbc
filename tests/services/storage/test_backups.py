"""A backup holds every field of every model."""

import io
from datetime import UTC, datetime

import pytest
from django.apps import apps
from django.contrib.auth.models import User
from django.core.management import call_command
from django.db import models, transaction

from editor.models import SearchText, Summary
from editor.services.storage.backups import restore_backup, write_backup

ALL_MODELS = [User, *apps.get_app_config("editor").get_models(include_auto_created=True)]
# These two are worked out again from the others.
MODELS = [model for model in ALL_MODELS if model not in (Summary, SearchText)]


def odd_value(field):
    """Something that the field would not hold by default."""
    if field.is_relation or field.primary_key:
        return 7
    if isinstance(field, models.BooleanField):
        return not field.get_default()
    if isinstance(field, models.DateTimeField):
        return datetime(2020, 2, 3, 4, 5, 6, 789012, UTC)
    if isinstance(field, models.CharField | models.TextField):
        return f"ё\u2028\n{field.name}"[: field.max_length]
    if isinstance(field, models.JSONField):
        return ["ё", {"b": 1}]
    return 3


def all_rows():
    return {model._meta.label: list(model._base_manager.values()) for model in MODELS}


@pytest.mark.slow
@pytest.mark.django_db(transaction=True)
def test_a_row_of_every_model_survives():
    with transaction.atomic():
        for model in MODELS:
            model._base_manager.bulk_create(
                [model(**{field.attname: odd_value(field) for field in model._meta.concrete_fields})]
            )
    before, backup = all_rows(), io.BytesIO()
    assert write_backup(backup) == len(MODELS)
    call_command("flush", interactive=False)
    assert not any(all_rows().values())
    assert restore_backup(io.BytesIO(backup.getvalue())) == len(MODELS)
    assert all_rows() == before
