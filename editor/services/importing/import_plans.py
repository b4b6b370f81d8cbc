"""What an import would do, as it is shown to the person who chooses."""

from dataclasses import dataclass, field

from editor.core.diff.fields import FieldChange
from editor.core.hints.findings import Finding
from editor.core.jsondoc.codec import compact
from editor.core.lint.engine import security_findings
from editor.core.merging.three_way import Offer
from editor.core.merging.tool_merge import ToolMerge
from editor.core.preview.plain import tool_text
from editor.core.tokens import tool_tokens
from editor.core.tool import Tool
from editor.models import Entry
from editor.services.draft.revisions import digest_of


@dataclass
class Match:
    """An incoming tool, and the catalog's own version of it if there is one."""

    key: str
    """Names the tool in the form that confirms the import."""
    incoming: Tool
    entry: Entry | None = None
    ours: Tool | None = None
    """None for a new tool."""
    merge: ToolMerge | None = None
    """None if there is nothing to merge: the tool is new, or the server has not changed it."""
    offers: list[Offer] = field(default_factory=list)
    is_deleted: bool = False
    stays_deleted: bool = False
    """Whether only a person can bring it back. A tool that the server dropped comes back when the server has it."""
    is_rerouted: bool = False
    """Whether the import sends the tool's calls somewhere else."""
    has_a_taken_name: bool = False
    """Whether it is new, and a tool here has been renamed to its name."""
    is_unpicked: bool = False
    """An operation that the API has and that this import leaves alone: it is not added, merged or taken for dropped."""

    @property
    def choices(self) -> list[tuple[str, Offer]]:
        """The offers that a person can take or leave, each with its key."""
        return [(f"{self.key}.{place}", offer) for place, offer in enumerate(self.offers) if offer.kind != "shipped"]

    @property
    def shipped(self) -> list[FieldChange]:
        """The edits made here that the upstream now has too."""
        return [offer.change for offer in self.offers if offer.kind == "shipped"]

    @property
    def alarms(self) -> list[Finding]:
        return security_findings(self.incoming)

    @property
    def whole_text(self) -> str:
        """A deleted tool comes back as it was here, and the offers show what the import would change in it."""
        return tool_text(self.ours or self.incoming)

    @property
    def tokens_gained(self) -> int:
        """How many tokens the catalog gains if every offer is taken."""
        if self.ours is None:
            return tool_tokens(self.incoming)
        merged = Tool(self.merge.result([offer for _, offer in self.choices])) if self.merge else self.ours
        return tool_tokens(merged) - (0 if self.is_deleted else tool_tokens(self.ours))


@dataclass
class Plan:
    matches: list[Match]
    absent: list[tuple[Entry, Tool]]
    """The tools that came from an earlier import and are not in this one."""
    instructions: FieldChange | None
    instructions_conflict: bool
    draft_digest: str
    """The digest of the snapshot that the plan was made from."""

    @property
    def digest(self) -> str:
        """Covers what each key stands for, since another import can change that and leave the draft as it was."""
        keys = [[key, offer.change.pointer, offer.kind] for match in self.matches for key, offer in match.choices]
        return digest_of(compact([self.draft_digest, keys]))

    @property
    def added(self) -> list[Match]:
        """The new tools, and the deleted ones that could come back."""
        return [match for match in self.picked if match.ours is None or match.is_deleted]

    @property
    def picked(self) -> list[Match]:
        return [match for match in self.matches if not match.is_unpicked]

    @property
    def unpicked(self) -> list[Match]:
        return [match for match in self.matches if match.is_unpicked]

    @property
    def changed(self) -> list[Match]:
        return [match for match in self.matches if match.choices and not match.is_deleted]

    @property
    def unchanged(self) -> int:
        return len(self.picked) - len(self.added) - len(self.changed)

    @property
    def shipped(self) -> list[Match]:
        return [match for match in self.matches if match.shipped and not match.is_deleted]

    @property
    def rerouted(self) -> list[str]:
        return [match.incoming.name for match in self.matches if match.is_rerouted]

    @property
    def instruction_alarms(self) -> list[Finding]:
        return security_findings(Tool({"description": self.instructions.new})) if self.instructions else []

    @property
    def conflicts(self) -> list[tuple[str, str]]:
        """The fields that both sides changed, each as a tool's name and a pointer."""
        conflicts = []
        if self.instructions_conflict:
            conflicts.append(("", "/instructions"))
        for match in self.matches:
            for offer in match.offers:
                if offer.kind == "conflict" and not match.stays_deleted:
                    conflicts.append((match.incoming.name, offer.change.pointer))
        return conflicts

    def automatic_choices(self, *, take_conflicts: bool, delete_absent: bool) -> set[str]:
        """The keys to apply when no person chooses, as through the API."""
        chosen = {match.key for match in self.added if not match.stays_deleted}
        if take_conflicts or not self.instructions_conflict:
            chosen.add("instructions")
        for match in self.matches:
            if not match.stays_deleted:
                chosen.update(key for key, offer in match.choices if take_conflicts or offer.kind == "change")
        if delete_absent:
            chosen.update(f"delete.{entry.pk}" for entry, _ in self.absent)
        return chosen
