"""A match with its docket, and the caller's part in them."""

from dataclasses import dataclass
from datetime import UTC, datetime

from msgspec import Struct

from kiltis_domain.dispute.commands import Party
from kiltis_domain.dispute.docket import Docket, docket_for, docket_id, open_docket
from kiltis_domain.match.state import Match
from kiltis_service.live.cache import Cache
from kiltis_service.live.log import Log
from kiltis_service.matches.parties import Parties


class Hearing(Struct, frozen=True):
    """A match and its docket at one moment, and who has come to them. Their logs may move on."""

    log: Log[Match]
    match: Match
    docket: Docket
    party: Party

    @property
    def operator_sees_secrets(self) -> bool:
        return self.party.role == "operator" and not self.match.ended


@dataclass(frozen=True)
class Hearings:
    matches: Cache[Match]
    dockets: Cache[Docket]
    parties: Parties

    async def of(self, match_id: str, caller: str | None) -> Hearing:
        # The docket first, so that the match has every event that it speaks of.
        docket_log = await self.dockets.find(docket_id(match_id))
        docket = docket_log.state if docket_log else None
        log = await self.matches.current(match_id)
        match = log.state
        docket = docket or open_docket(docket_for(match), datetime.now(UTC))
        return Hearing(log, match, docket, await self.parties.at(match, caller))
