"""Django's `migrate`, made all or nothing like the upgrade that `serve` does."""

from typing import Any

from django.core.management.commands import migrate

from editor.services.storage.upgrades import changing_tables, run_deferred_checks


class Command(migrate.Command):
    def handle(self, *args: Any, **options: Any) -> None:
        with changing_tables():
            super().handle(*args, **options)

    def migration_progress_callback(self, *args: Any, **options: Any) -> None:
        run_deferred_checks()
        super().migration_progress_callback(*args, **options)
