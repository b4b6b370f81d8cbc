"""What a catalog's pages show of the server that Toolbrief was started on."""

from typing import NamedTuple

from django import template
from django.urls import reverse

from editor.models import Catalog
from editor.services.source import local_servers, server_jobs
from editor.services.source.server_jobs import ServerJob

register = template.Library()


class State(NamedTuple):
    running_job: ServerJob | None
    waits_for_choices: bool


@register.simple_tag
def local_server_state(catalog: Catalog) -> State | None:
    """None for every catalog but that server's."""
    server = local_servers.server_of(catalog)
    if server is None:
        return None
    running_job = server_jobs.job_of(catalog) if server_jobs.is_running(catalog) else None
    return State(running_job, local_servers.waits_for_choices(server, catalog))


@register.simple_tag
def export_url(catalog: Catalog) -> str:
    """Where Export opens. An author who gave a source folder goes there for the patch."""
    server = local_servers.server_of(catalog)
    return reverse("ship" if server and server.folder else "export", args=[catalog.pk])
