from django.apps import AppConfig
from django.utils import translation

from editor.core.translation import translate_with


class EditorConfig(AppConfig):
    name = "editor"

    def ready(self) -> None:
        translate_with(translation)
