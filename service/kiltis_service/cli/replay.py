"""`kiltis replay`: narrate a record with no server."""

import json
from collections.abc import Mapping

import click
import msgspec

from kiltis_domain.analysis.report import analysis_of
from kiltis_domain.event import ALL_SEEING, SPECTATOR, Viewer, expect
from kiltis_domain.games.registry import game_by_id
from kiltis_domain.match.events import CORE_EVENTS, MatchCreated
from kiltis_domain.match.game import DEFAULT_DECK
from kiltis_domain.match.ranking import milli
from kiltis_domain.match.voice import Language, Voice
from kiltis_domain.proof.chain import Link, stored_link
from kiltis_domain.replay.account import Replay, ReplayRound, replay_of
from kiltis_domain.verification.check import check_record
from kiltis_domain.verification.record import Record
from kiltis_infra.evidence.signatures import is_signed
from kiltis_service.cli.analysis import print_analysis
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
@click.option(
    "--analysis",
    "only_analysis",
    is_flag=True,
    help="Tell only the analysis. With --json, print it as the analysis route gives it.",
)
def replay(
    file: str,
    viewer: Viewer,
    language: Language,
    only_round: int | None,
    match_id: str | None,
    as_json: bool,
    only_analysis: bool,
) -> None:
    """Tell a recorded match round by round, and then whether it was luck.

    FILE is a record or a bulk export, or - for standard input. A record that is not sound is told up to its
    first bad event, with no analysis, and the exit code is 1.
    """
    whole_match = viewer.sees_all and only_round is None
    if only_analysis and not whole_match:
        raise click.UsageError(
            "--analysis is of the whole match with every card known. Leave out --as and --round."
        )
    found = False
    for record in read_records(file):
        if match_id not in (None, record.match):
            continue
        found = True
        verdict = check_record(record, is_signed)
        # Only events that the rules have confirmed are safe to fold and to put into words.
        confirmed = len(record.events) if verdict.bad_seq is None else verdict.bad_seq - 1
        if confirmed:
            links, deck = _links(record, confirmed), None if record.deck is None else record.deck.encode()
            voice = _voice(record, expect(links[0].event, MatchCreated), language)
            account = _account(record.match, links, deck, viewer, voice)
            voice = msgspec.structs.replace(
                voice, seat_names={seat.seat: seat.name for seat in account.seats}
            )
            if not only_analysis:
                _print(account, voice, only_round, as_json, verdict.sound)
            elif not as_json:
                _print_heading(account, voice)
            if verdict.sound and (only_analysis or (whole_match and not as_json)):
                analysis = analysis_of(record.match, links, deck, language)
                if as_json:
                    _print_json(analysis)
                else:
                    print_analysis(analysis, voice)
        if not verdict.sound:
            raise click.ClickException(plain(fault_of(verdict)))
    if not found:
        raise click.ClickException(plain(f"{file} holds no match {match_id}."))


def _links(record: Record, length: int) -> list[Link]:
    seed = bytes.fromhex(record.seed)
    stored = [(event.body.encode(), bytes.fromhex(event.hash)) for event in record.events[:length]]
    created = expect(stored_link(CORE_EVENTS, seed, *stored[0]).event, MatchCreated)
    return [stored_link(game_by_id(created.game).vocabulary, seed, *each) for each in stored]


def _voice(record: Record, created: MatchCreated, language: Language) -> Voice:
    names = record.unsigned
    cards: Mapping[str, str] = {card: name[:_LONGEST_NAME] for card, name in names.card_names.items()}
    if created.options.get("deck") == DEFAULT_DECK and language != "en":
        cards = game_by_id(created.game).card_names(language)
    return Voice(
        language, {seat: name[:_LONGEST_NAME] for seat, name in enumerate(names.seat_names) if name}, cards
    )


def _account(match_id: str, links: list[Link], deck: bytes | None, viewer: Viewer, voice: Voice) -> Replay:
    account = replay_of(match_id, links, deck, viewer, voice)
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
        _print_json(account)
        return
    _print_heading(account, voice)
    for told in account.rounds:
        _print_round(told, voice)


def _print_json(value: msgspec.Struct) -> None:
    click.echo(json.dumps(msgspec.to_builtins(value)))


def _print_heading(account: Replay, voice: Voice) -> None:
    show(voice.say(en=f"Match {account.match[:80]}", fi=f"Ottelu {account.match[:80]}"), bold=True)
    show(
        voice.say(
            en="Names are unsigned: whoever gave you this record could have changed them.",
            fi="Nimiä ei ole allekirjoitettu: pöytäkirjan antaja on voinut muuttaa niitä.",
        ),
        dim=True,
    )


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
