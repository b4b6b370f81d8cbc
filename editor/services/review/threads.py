"""Discussion of a tool or one of its fields, and suggested wording."""

import json
import re

from django.contrib.auth.models import User

from editor.core.errors import InputError
from editor.core.form.values import retyped
from editor.core.i18n import gettext, number
from editor.core.jsondoc.codec import compact
from editor.core.jsondoc.edits import SetValue, edited
from editor.core.jsondoc.values import JsonObject, check_size, text_or_empty
from editor.core.tool import Tool
from editor.models import Catalog, Comment, Entry, Mention, Role, Thread
from editor.services.access import people_who_may
from editor.services.draft import catalogs, tools
from editor.services.review import inbox
from editor.services.review.items import SERVER
from editor.services.review.pending import Pending
from editor.services.saving import StaleError, check_text, writing

_MAX_COMMENT_LENGTH = 5000  # Rendering Markdown is quadratic on some input.
_MENTION = re.compile(r"(?<![\w`])@([\w.@+-]+)")


def fields_of(raw: JsonObject, entry: Entry | None) -> dict[str, str]:
    """The texts that a thread can be about, by pointer."""
    if entry is None:
        return {"/instructions": text_or_empty(raw.get("instructions"))}
    fields = {f"/{key}": text_or_empty(raw.get(key)) for key in ("description", "name", "title")}
    for parameter in Tool(raw).properties:
        if isinstance(parameter.node, dict):
            fields[parameter.pointer_of("description")] = parameter.description
    return fields


def subject_of(catalog: Catalog, entry: Entry | None) -> JsonObject:
    """The JSON that a thread's pointer points into: a tool, or without an entry the server's instructions."""
    return entry.head().raw if entry else {"instructions": catalog.instructions}


def start_thread(
    actor: User | None, catalog: Catalog, entry: Entry | None, at: str, quoted: str, body: str, suggested: str | None
) -> Thread:
    """`at` is the field's pointer, or empty for the whole tool. `quoted` is its text as the actor saw it."""
    check_text(at)
    check_size([quoted, suggested])
    with writing(actor, catalog, Role.REVIEWER):
        if suggested is not None and (not at or suggested == quoted):
            raise InputError(gettext("To suggest wording, choose a field and change its text."))
        current = fields_of(subject_of(catalog, entry), entry).get(at, "")
        # A browser rewrites line ends; the stored text is what later comparisons need.
        quoted = retyped(current, quoted)
        suggestion = None if suggested is None else retyped(quoted, suggested)
        thread = catalog.threads.create(entry=entry, pointer=at, quoted=compact(quoted), suggested=compact(suggestion))
        reply(actor, thread, body, may_be_empty=suggested is not None)
    return thread


def reply(actor: User | None, thread: Thread, body: str, *, may_be_empty: bool = False) -> None:
    if not (body.strip() or may_be_empty):
        raise InputError(gettext("Write a comment first."))
    check_text(body)
    if len(body) > _MAX_COMMENT_LENGTH:
        raise InputError(gettext("A comment holds at most {most} characters.").format(most=number(_MAX_COMMENT_LENGTH)))
    catalog = thread.catalog
    with writing(actor, catalog, Role.REVIEWER):
        comment = thread.comments.create(author=actor, body=body)
        if actor:
            inbox.mark_thread_read(actor, thread)
            _deliver(comment, actor)


def _deliver(comment: Comment, writer: User) -> None:
    """Puts a comment in the inboxes of those whom its thread names, who wrote in it, or who made the change."""
    thread = comment.thread
    earlier = list(thread.comments.all())
    named_now = _names_in(comment.body)
    named = {name for each in earlier for name in _names_in(each.body)}
    involved = {each.author_id for each in earlier} | _authors_of_subject(thread)
    Mention.objects.bulk_create(
        Mention(comment=comment, user=user, is_by_name=user.username.lower() in named_now)
        for user in people_who_may(thread.catalog, Role.VIEWER).exclude(pk=writer.pk)
        if user.pk in involved or user.username.lower() in named
    )


def _authors_of_subject(thread: Thread) -> set[int]:
    """Who has changed it since the last release. If no one has, whoever last edited the tool."""
    item = Pending(thread.catalog).items.get(thread.entry_id or SERVER)
    if item:
        return set(item.authors)
    last_author = thread.entry.head().author_id if thread.entry else None
    return {last_author} if last_author else set()


def _names_in(body: str) -> set[str]:
    names = {name.lower() for name in _MENTION.findall(body)}
    # A full stop or a dash after a name may belong to the name or to the sentence.
    return names | {name.rstrip(".-") for name in names}


def set_resolved(actor: User | None, thread: Thread, resolved: bool) -> None:
    with writing(actor, thread.catalog, Role.REVIEWER):
        thread.is_resolved = resolved
        thread.save(update_fields=["is_resolved"])
        inbox.mark_thread_read(actor, thread)


def apply_suggestion(actor: User | None, thread: Thread) -> None:
    catalog = thread.catalog
    suggested = json.loads(thread.suggested)
    with writing(actor, catalog):
        entry = catalog.entries.filter(pk=thread.entry_id or 0).first()
        raw = subject_of(catalog, entry)
        if suggested is None or fields_of(raw, entry).get(thread.pointer) != json.loads(thread.quoted):
            raise StaleError(gettext("The text has changed since this was suggested, so it was not applied."))
        if entry:
            tools.replace_content(actor, entry, edited(raw, [SetValue(thread.pointer, suggested)]))
        else:
            catalogs.set_instructions(actor, catalog, suggested)
        set_resolved(actor, thread, True)
