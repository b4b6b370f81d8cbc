from django.apps import AppConfig
from django.utils import translation

from editor.core.i18n import use_language_from


class EditorConfig(AppConfig):
    name = "editor"

    def ready(self) -> None:
        use_language_from(translation.get_language)
