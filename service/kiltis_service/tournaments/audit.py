"""A tournament's audit log: who did what, and who was refused."""

from collections.abc import Mapping
from datetime import datetime
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from kiltis_domain.event import SPECTATOR, Event
from kiltis_domain.proof.chain import Link
from kiltis_domain.tournament import events
from kiltis_domain.tournament.state import Tournament
from kiltis_infra.evidence.audit_notes import AuditNotes, Note
from kiltis_infra.personal.tournament_texts import TournamentTexts
from kiltis_service.live.log import Log
from kiltis_service.pacing import MANY, in_thread_if, paced
from kiltis_service.paging import PageQuery, page_of_all

_ENTRY_COMMANDS = {"sign_up": "enter", "walk_in": "add_entrant", "bot": "add_bot", "import": "import"}
_COMMANDS: dict[type[Event], str] = {
    events.TournamentCreated: "create",
    events.SettingsChanged: "configure",
    events.OfficialAppointed: "appoint",
    events.OfficialDismissed: "dismiss",
    events.PlaceClaimed: "claim",
    events.InviteReissued: "reissue_invite",
    events.EntrantCheckedIn: "check_in",
    events.EntrantWithdrew: "withdraw",
    events.EntrantReturned: "return",
    events.EntrantRenamed: "rename_entrant",
    events.EntrantRemoved: "remove_entrant",
    events.SeatsSwapped: "swap",
    events.TournamentRoundStarted: "start_round",
    events.MatchResultTaken: "take_match_result",
    events.PenaltyGiven: "penalize",
    events.PenaltyLifted: "lift_penalty",
    events.ClocksPaused: "pause",
    events.ClocksResumed: "resume",
    events.TournamentFinished: "finish",
    events.EntrantMoved: "move",
    events.RoundUndone: "undo_round",
    events.TournamentReopened: "reopen",
    events.ResultProposed: "propose_result",
    events.ResultConfirmed: "confirm_result",
    events.ResultRejected: "reject_result",
    events.EntrantDisqualified: "disqualify",
    events.EntrantReinstated: "reinstate",
}


class TournamentAuditEntry(Struct, frozen=True):
    """An accepted command has its event's `data` and any `reason`. A refused one has its `code`."""

    kind: Literal["accepted", "refused"]
    at: datetime
    seq: Annotated[int, Meta(description="An accepted command's event; else the last event at the time.")]
    actor: Annotated[str, Meta(description="A player's id, `operator` or `server`.")]
    command: str
    code: str | None
    data: dict[str, Any] | None
    reason: str | None


class TournamentAudit(Struct, frozen=True):
    entries: list[TournamentAuditEntry]
    next: str | None


async def audit_page(
    log: Log[Tournament], notes: AuditNotes, texts: TournamentTexts, query: PageQuery
) -> TournamentAudit:
    everything: list[Link | Note] = [*await notes.of(log.id), *log.links]
    page, cursor = await in_thread_if(len(everything) > MANY, _page, everything, query)
    reasons = await texts.of(log.id, [item.seq for item in page if isinstance(item, Link)])
    return TournamentAudit([_entry(item, reasons) async for item in paced(page)], cursor)


def _page(everything: list[Link | Note], query: PageQuery) -> tuple[list[Link | Note], str | None]:
    everything.sort(key=_place)
    return page_of_all(everything, query, lambda item: "{}.{}".format(*_place(item)))


def _place(item: Link | Note) -> tuple[int, int]:
    return item.seq, item.id if isinstance(item, Note) else 0


def _entry(item: Link | Note, reasons: Mapping[int, str]) -> TournamentAuditEntry:
    if isinstance(item, Note):
        command, code = item.data["command"], item.data["code"]
        return TournamentAuditEntry("refused", item.at, item.seq, item.actor, command, code, None, None)
    data, command = item.event.shown_to(SPECTATOR), _command_behind(item.event)
    actor = data.pop("by")
    return TournamentAuditEntry(
        "accepted", item.at, item.seq, actor, command, None, data, reasons.get(item.seq)
    )


def _command_behind(event: Event) -> str:
    match event:
        case events.EntrantsAdded(entry=entry):
            return _ENTRY_COMMANDS[entry]
        case events.RoundPaired(final=final):
            return "cut" if final else "pair_round"
        case events.ResultReported(placings=placings):
            return "report_result" if placings else "void_table"
    return _COMMANDS[type(event)]
