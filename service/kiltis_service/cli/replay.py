"""`kiltis replay`: narrate a record with no server."""

import json

import click
import msgspec

from kiltis_domain.event import ALL_SEEING, SPECTATOR, Viewer, expect
from kiltis_domain.games.registry import game_by_id
from kiltis_domain.match.events import CORE_EVENTS, MatchCreated
from kiltis_domain.match.game import DEFAULT_DECK
from kiltis_domain.match.ranking import milli
from kiltis_domain.match.voice import Language, Voice
from kiltis_domain.proof.chain import stored_link
from kiltis_domain.replay.account import Replay, ReplayRound, replay_of
from kiltis_domain.verification.check import check_record
from kiltis_domain.verification.record import Record
from kiltis_infra.evidence.signatures import is_signed
from kiltis_service.cli.evidence_files import plain, read_records, show
from kiltis_service.cli.verdicts import fault_of

_LONGEST_NAME = 100


def _viewer(_context: click.Context, _option: click.Parameter, value: str) -> Viewer:
    if value.isascii() and value.isdigit() and len(value) < 4:
        return Viewer(int(value))
    if value in ("all", "spectator"):
        return ALL_SEEING if value == "all" else SPECTATOR
    raise click.BadParameter("give a seat's number, all or spectator.")


@click.command()
@click.argument("file")
@click.option(
    "--as",
    "viewer",
    metavar="SEAT|all|spectator",
    default="all",
    show_default=True,
    callback=_viewer,
    help="Tell only what this viewer knew at the time.",
)
@click.option("--lang", "language", type=click.Choice(["en", "fi"]), default="en", show_default=True)
@click.option("--round", "only_round", type=click.IntRange(0), help="Tell this round only; 0 is the set-up.")
@click.option("--match", "match_id", metavar="ID", help="Pick one match from a bulk export.")
@click.option("--json", "as_json", is_flag=True, help="Print the account as the replay route gives it.")
def replay(
    file: str, viewer: Viewer, language: Language, only_round: int | None, match_id: str | None, as_json: bool
) -> None:
    """Tell a recorded match round by round.

    FILE is a record or a bulk export, or - for standard input. A record that is not sound is told up to its
    first bad event, and the exit code is 1.
    """
    found = False
    for record in read_records(file):
        if match_id not in (None, record.match):
            continue
        found = True
        verdict = check_record(record, is_signed)
        # Only events that the rules have confirmed are safe to fold and to put into words.
        confirmed = len(record.events) if verdict.bad_seq is None else verdict.bad_seq - 1
        if confirmed:
            voice = _voice(record, language)
            _print(_account(record, confirmed, viewer, voice), voice, only_round, as_json, verdict.sound)
        if not verdict.sound:
            raise click.ClickException(plain(fault_of(verdict)))
    if not found:
        raise click.ClickException(plain(f"{file} holds no match {match_id}."))


def _voice(record: Record, language: Language) -> Voice:
    names = record.unsigned
    return Voice(
        language,
        {seat: name[:_LONGEST_NAME] for seat, name in enumerate(names.seat_names) if name},
        {card: name[:_LONGEST_NAME] for card, name in names.card_names.items()},
    )


def _account(record: Record, length: int, viewer: Viewer, voice: Voice) -> Replay:
    seed = bytes.fromhex(record.seed)
    stored = [(event.body.encode(), bytes.fromhex(event.hash)) for event in record.events[:length]]
    created = expect(stored_link(CORE_EVENTS, seed, *stored[0]).event, MatchCreated)
    game = game_by_id(created.game)
    links = [stored_link(game.vocabulary, seed, *each) for each in stored]
    if created.options.get("deck") == DEFAULT_DECK and voice.language != "en":
        voice = msgspec.structs.replace(voice, card_names=game.card_names(voice.language))
    deck = None if record.deck is None else record.deck.encode()
    account = replay_of(record.match, links, deck, viewer, voice)
    if viewer.seat is not None and viewer.seat >= len(account.seats):
        raise click.BadParameter(f"the seats are 0 to {len(account.seats) - 1}.", param_hint="'--as'")
    return account


def _print(account: Replay, voice: Voice, only_round: int | None, as_json: bool, whole: bool) -> None:
    if only_round is not None:
        if whole and only_round >= len(account.rounds):
            raise click.BadParameter(
                f"the rounds are 0 to {len(account.rounds) - 1}.", param_hint="'--round'"
            )
        account = msgspec.structs.replace(account, rounds=account.rounds[only_round : only_round + 1])
    if as_json:
        click.echo(json.dumps(msgspec.to_builtins(account)))
        return
    show(voice.say(en=f"Match {account.match[:80]}", fi=f"Ottelu {account.match[:80]}"), bold=True)
    show(
        voice.say(
            en="Names are unsigned: whoever gave you this record could have changed them.",
            fi="Nimiä ei ole allekirjoitettu: tallenteen antaja on voinut muuttaa niitä.",
        ),
        dim=True,
    )
    voice = msgspec.structs.replace(voice, seat_names={seat.seat: seat.name for seat in account.seats})
    for told in account.rounds:
        _print_round(told, voice)


def _print_round(told: ReplayRound, voice: Voice) -> None:
    show()
    if told.round:
        show(voice.say(en=f"Round {told.round}", fi=f"Kierros {told.round}"), bold=True)
    else:
        show(voice.say(en="Set-up", fi="Alkuvalmistelut"), bold=True)
    for line in told.lines:
        if line.text:
            mark = voice.say(en=" (signed)", fi=" (allekirjoitettu)") if line.signed else ""
            show(f"{line.seq:>5}  {line.text}{mark}")
    if told.round and told.scores:
        scores = (f"{voice.seat(seat)} ({voice.number(milli(s))})" for seat, s in enumerate(told.scores))
        show(f"{'':>5}  {voice.say(en='Scores', fi='Pisteet')}: {', '.join(scores)}", dim=True)
