import pytest

from tests.support.builders import hints, tool


@pytest.mark.parametrize(
    "description",
    [
        "Scope: kilns.read. Approval is automatic. Backed by the kiln service.",
        "Requires the potter role.",
        "Доступ: только мастерам. Требует права kilns.read.",
        "[Pottery] A helper for various kiln operations.",
        "A tool for managing kilns.",
    ],
)
def test_an_opening_that_names_no_action_is_a_warning(description):
    (hint,) = hints("vague-opening", tool("light_kiln", description))
    assert hint.severity is None


@pytest.mark.parametrize(
    "description",
    [
        "Light a kiln.",
        "Light kiln",
        "Scope: kilns.write. Starts the burners of one kiln.",
        "Access the burners of one kiln.",
        "[Kiln operations] Run the burners of one kiln.",
        "A utility for glazing pots.",
    ],
)
def test_a_short_or_late_action_is_left_to_other_rules(description):
    assert hints("vague-opening", tool("light_kiln", description)) == []


def test_an_echo_of_the_name_is_info_once_the_result_is_stated():
    (hint,) = hints("vague-opening", tool("light_kiln", "Light kiln. Returns the firing's id."))
    assert hint.severity == "info"
