"""Puts questions to the user's own model."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from editor.core.i18n import gettext_noop
from editor.core.suggestions.questions import Question
from editor.core.trials.apis import Completion
from editor.core.trials.endpoint import Endpoint
from editor.core.trials.providers import Model
from editor.core.trials.sending import completions

# An answer about a whole group of tools takes minutes to write.
_DEFAULT_SECONDS = 600


class Reply(NamedTuple):
    """A model's answer to one question. With an error, there is no text."""

    text: str = ""
    error: str = ""
    """In English; pass it to `gettext` where it is shown."""


def ask_questions(
    model: Model, questions: Sequence[Question], keep_going: Callable[[], bool] = lambda: True
) -> Iterator[tuple[int, Reply]]:
    """Yields each reply as it arrives, with its question's index. Nothing is sent until iteration starts.

    A fault in the set-up, such as a missing key, raises InputError from this call itself.
    """
    endpoint = Endpoint(model.provider, model.name, _DEFAULT_SECONDS)
    texts = enumerate(question.text for question in questions)
    return ((index, _reply(completion)) for index, completion in completions(endpoint, texts, [], keep_going))


def _reply(completion: Completion) -> Reply:
    if completion.error:
        return Reply(error=completion.error)
    if not completion.text.strip():
        return Reply(error=gettext_noop("The model's answer is empty."))
    return Reply(completion.text)
