from django.utils import translation

from editor.core.hints.findings import SEVERITIES
from editor.core.lint.levels import LEVELS
from editor.models import RuleLevel, Severity
from editor.models.labels import label_of


def test_the_choices_match_the_core():
    assert tuple(Severity.values) == SEVERITIES
    assert tuple(RuleLevel.values) == LEVELS


def test_a_label_follows_the_reader():
    assert label_of("owner") == "Owner"
    with translation.override("ru"):
        assert label_of("owner") == "Владелец"
