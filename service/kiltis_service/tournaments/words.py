"""The names and reasons that come with a command, which are stored beside its event and not in it."""

from collections.abc import Sequence

from msgspec import UNSET, Struct

from kiltis_domain.event import Event
from kiltis_domain.match.voice import bot_name
from kiltis_domain.tournament import commands, events
from kiltis_domain.tournament.state import Tournament
from kiltis_infra.personal.people import erase_names, outdate_cached_identities, set_names
from kiltis_infra.personal.tournament_texts import add_text, erase_texts
from kiltis_infra.postgres.database import Connection
from kiltis_service.codes import malformed
from kiltis_service.text import clean_name


class Words(Struct, frozen=True):
    names: Sequence[str] = ()
    text: str | None = None


NO_WORDS = Words()


def words_of(command: commands.Command) -> Words:
    match command:
        case commands.Enter() | commands.AddEntrant() | commands.RenameEntrant() | commands.Configure():
            return (
                NO_WORDS
                if command.name is None or command.name is UNSET
                else Words([clean_name(command.name)])
            )
    reason: str | None = getattr(command, "reason", None)
    if reason is not None and not reason.strip():
        raise malformed("`reason` is blank. Say why.", text="blank")
    return Words(text=reason.strip()) if reason else NO_WORDS


def replaces_name(event: Event) -> bool:
    """Whether nodes may remember a name that this event has ended."""
    renamed = isinstance(event, events.SettingsChanged) and event.renamed
    return renamed or isinstance(event, events.EntrantRenamed | events.EntrantRemoved)


async def write_words(
    words: Words, author: str, event: Event, after: Tournament, connection: Connection
) -> None:
    match event:
        case events.EntrantsAdded(entrants=added, bot=bot):
            names = [bot_name(bot, each.number) for each in added] if bot else words.names
            await set_names(connection, dict(zip([each.id for each in added], names, strict=True)))
        case events.EntrantRenamed(entrant=entrant):
            await set_names(connection, {entrant: words.names[0]})
        case events.EntrantRemoved(entrant=entrant):
            await erase_names(connection, [entrant])
            await erase_texts(connection, about=[entrant])
        case events.TournamentCreated() | events.SettingsChanged(renamed=True):
            await set_names(connection, {after.id: words.names[0]})
    if words.text:
        about = event.entrant if isinstance(event, events.EntrantEvent) else None
        await add_text(connection, after.id, after.seq, words.text, author=author, entrant=about)
    if replaces_name(event):
        await outdate_cached_identities(connection)
