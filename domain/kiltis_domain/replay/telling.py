"""Any event in words. The events of every match are told here, and each game tells its own."""

from collections.abc import Sequence
from typing import Any

from kiltis_domain.games.registry import GAMES
from kiltis_domain.match.voice import STRATEGIES_IN_FINNISH, Voice

Data = dict[str, Any]

_FORFEITS = {
    "resigned": ("resigns", "luovuttaa"),
    "no_show": ("does not turn up", "ei saavu paikalle"),
    "withdrawn": ("is withdrawn from the tournament", "poistuu turnauksesta"),
}


def tell(game_id: str, event_type: str, data: Data, voice: Voice, asked: str | None = None) -> str | None:
    """`data` is what the listener may see of the event. None for an event with nothing to say, or unknown.

    For a move, `asked` is the kind of the prompt that it answers. Without it the choices are told by id.
    """
    if event_type == "prompt_opened":
        return _prompt(game_id, data, voice)
    if event_type == "move_made":
        return _move(game_id, asked, data, voice)
    for teller in (_lobby, _ending, _clock, _attendance):
        if text := teller(event_type, data, voice):
            return text
    return GAMES[game_id].tell(event_type, data, voice) if game_id in GAMES else None


def choices_in_words(game_id: str, asked: str | None, choices: Sequence[str], voice: Voice) -> str:
    words = voice.listed(_option(game_id, asked, each, voice) for each in choices)
    return words or voice.say(en="nothing", fi="ei mitään")


def _lobby(event_type: str, data: Data, voice: Voice) -> str | None:
    match event_type, data:
        case "match_created", _:
            return _created(data, voice)
        case "player_joined", {"seat": seat, "entropy_hash": entropy}:
            who = voice.seat_names.get(seat) or voice.say(en="A player", fi="Pelaaja")
            return voice.say(
                en=f"{who} takes seat {seat}{' and adds entropy' if entropy else ''}.",
                fi=f"{who} istuu paikalle {seat}{' ja lisää satunnaisuutta' if entropy else ''}.",
            )
        case "player_left", {"seat": seat}:
            return voice.say(en=f"The player in seat {seat} leaves.", fi=f"Pelaaja lähtee paikalta {seat}.")
        case "bot_added", {"seat": seat, "strategy": strategy}:
            return voice.say(
                en=f"{'An' if strategy[0] in 'aeiou' else 'A'} {strategy} house bot takes seat {seat}.",
                fi=f"Talon {STRATEGIES_IN_FINNISH[strategy]} botti istuu paikalle {seat}.",
            )
        case "invitation_declined", {"seat": seat}:
            return voice.say(
                en=f"The player invited to seat {seat} declines.", fi=f"Paikalle {seat} kutsuttu kieltäytyy."
            )
        case "unseated", {"seat": seat}:
            return voice.say(en=f"The host frees seat {seat}.", fi=f"Isäntä vapauttaa paikan {seat}.")
        case "seat_reassigned", {"seat": seat, "player": None}:
            return voice.say(en=f"Seat {seat} waits to be claimed.", fi=f"Paikka {seat} odottaa haltijaansa.")
        case "seat_reassigned", {"seat": seat}:
            return voice.say(en=f"Seat {seat} changes hands.", fi=f"Paikka {seat} saa uuden haltijan.")
        case "match_started", _:
            return voice.say(en="The match starts.", fi="Ottelu alkaa.")
    return None


def _ending(event_type: str, data: Data, voice: Voice) -> str | None:
    match event_type, data:
        case "seat_forfeited", {"seat": seat, "reason": reason}:
            en, fi = _FORFEITS[reason]
            return voice.say(
                en=f"{voice.seat(seat)} {en} and will rank last. A stand-in plays the seat.",
                fi=f"{voice.seat(seat)} {fi} ja jää viimeiseksi. Sijainen pelaa loppuun.",
            )
        case "match_aborted", {"by": by}:
            return _official(by, voice) + voice.say(en=" aborts the match.", fi=" peruu ottelun.")
        case "match_ended", {"reason": "abandoned"}:
            return voice.say(
                en="Nobody is left to play, so the match ends with no result. The seed is revealed.",
                fi="Kukaan ei enää pelaa, joten ottelu päättyy ilman tulosta. Siemen paljastetaan.",
            )
        case "match_ended", {"reason": "walkover", "result": result}:
            winner = voice.seat(min(result, key=lambda placing: placing["rank"])["seat"])
            return voice.say(
                en=f"Only {winner} is left, and wins by walkover. The seed is revealed.",
                fi=f"Vain {winner} on jäljellä ja saa luovutusvoiton. Siemen paljastetaan.",
            )
        case "match_ended", {"result": None}:
            return voice.say(
                en="The match ends with no result, and the seed is revealed.",
                fi="Ottelu päättyy ilman tulosta, ja siemen paljastetaan.",
            )
        case "match_ended", {"result": result}:
            ranks = ", ".join(
                f"{placing['rank']}. {voice.seat(placing['seat'])} ({voice.number(placing['score_milli'])})"
                for placing in sorted(result, key=lambda placing: placing["rank"])
            )
            return voice.say(
                en=f"The match ends: {ranks}. The seed is revealed.",
                fi=f"Ottelu päättyy: {ranks}. Siemen paljastetaan.",
            )
    return None


def _clock(event_type: str, data: Data, voice: Voice) -> str | None:
    match event_type, data:
        case "lobby_extended", {"deadline": deadline}:
            return voice.say(
                en=f"The lobby stays open until {_time(deadline)}.",
                fi=f"Aula on auki {_time(deadline)} asti.",
            )
        case "lobby_expired", _:
            return voice.say(en="The lobby did not fill in time.", fi="Aula ei täyttynyt ajoissa.")
        case "match_paused", {"by": by, "until": until}:
            who = _official(by, voice)
            return voice.say(
                en=f"{who} pauses the match{f', until {_time(until)} at most' if until else ''}.",
                fi=f"{who} aloittaa tauon{f', enintään {_time(until)} asti' if until else ''}.",
            )
        case "match_resumed", {"by": "clock"}:
            return voice.say(
                en="The host's time for pauses runs out, and play resumes.",
                fi="Isännän taukoaika loppuu, ja peli jatkuu.",
            )
        case "match_resumed", {"by": by}:
            return _official(by, voice) + voice.say(en=" ends the pause.", fi=" lopettaa tauon.")
        case "clock_restarted", _:
            return voice.say(
                en="The service was away, so the clock starts afresh.",
                fi="Palvelussa oli katko, joten kello alkaa alusta.",
            )
    return None


def _attendance(event_type: str, data: Data, voice: Voice) -> str | None:
    match event_type, data:
        case "seat_away", {"seat": seat}:
            return voice.seat(seat) + voice.say(
                en=" is away. A stand-in plays the seat, which ranks last unless they return.",
                fi=" on poissa ja jää viimeiseksi, ellei palaa. Sijainen pelaa sillä välin.",
            )
        case "seat_returned", {"seat": seat}:
            return voice.seat(seat) + voice.say(en=" is back at the table.", fi=" palaa pöytään.")
        case "time_called", {"seat": seat}:
            return voice.say(
                en=f"{voice.seat(seat)} calls time: the others have five minutes to answer.",
                fi=f"{voice.seat(seat)} käynnistää kellon: muilla on viisi minuuttia aikaa vastata.",
            )
    return None


def _created(data: Data, voice: Voice) -> str:
    game = GAMES[data["game"]].name if data["game"] in GAMES else data["game"]
    seats, seconds = data["seats"], data["move_seconds"]
    clock = voice.say(en="no clock", fi="ei kelloa")
    if seconds:
        clock = voice.say(en=f"{seconds} s a move", fi=f"{seconds} s siirtoa kohti")
    text = voice.say(
        en=f"A match of {game} opens with {seats} seats and {clock}.",
        fi=f"Uusi ottelu: {game}, {seats} paikkaa, {clock}.",
    )
    for seat, kept in enumerate(data.get("kept", ())):
        if kept["bot"]:
            text += f" {_lobby('bot_added', {'seat': seat, 'strategy': kept['bot']}, voice)}"
        elif kept["player"]:
            text += voice.say(en=f" Seat {seat} is kept for its player.", fi=f" Paikka {seat} on varattu.")
    if most := data.get("away_after"):
        often = "kerran" if most == 1 else f"{most} kertaa peräkkäin"
        text += voice.say(
            en=f" A seat is away after {most} missed {'clock' if most == 1 else 'clocks in a row'}.",
            fi=f" Pelaaja on poissa, kun hänen aikansa loppuu {often}.",
        )
    if data["practice_key"]:
        text += voice.say(
            en=" It is a practice match: its dice and deals are not secret.",
            fi=" Se on harjoitusottelu: nopat ja jaot eivät ole salaisia.",
        )
    return text


def _prompt(game_id: str, data: Data, voice: Voice) -> str:
    who = voice.listed(voice.seat(seat) for seat in data["seats"])
    text = voice.say(en=f"Waiting for {who}", fi=f"Vastausta odotetaan: {who}")
    if deadline := data["deadline"]:
        text += voice.say(en=f", until {_time(deadline)}", fi=f", {_time(deadline)} asti")
    if own := data.get("prompt"):
        options = ", ".join(_option(game_id, own["kind"], each, voice) for each in own["options"])
        text += voice.say(en=f". Your options: {options}", fi=f". Vaihtoehtosi: {options}")
    return f"{text}."


def _move(game_id: str, asked: str | None, data: Data, voice: Voice) -> str:
    who, chosen = voice.seat(data["seat"]), ""
    if "choices" in data:
        chosen = f": {choices_in_words(game_id, asked, data['choices'], voice)}"
    match data["by"]:
        case "timeout":
            return voice.say(
                en=f"{who} runs out of time, and the default move is made{chosen}.",
                fi=f"{who} ei ehdi vastata, joten tehdään oletussiirto{chosen}.",
            )
        case "stand_in":
            return voice.say(
                en=f"A stand-in makes the default move for {who}{chosen}.",
                fi=f"{who} on poissa, joten sijainen tekee oletussiirron{chosen}.",
            )
    if chosen:
        return voice.say(en=f"{who} chooses{chosen}.", fi=f"{who} valitsee{chosen}.")
    return voice.say(en=f"{who} has chosen.", fi=f"{who} on valinnut.")


def _option(game_id: str, kind: str | None, option: str, voice: Voice) -> str:
    in_words = GAMES[game_id].prompt_kinds.get(kind or "") if game_id in GAMES else None
    return in_words(option, voice) if in_words else option


def _official(by: str, voice: Voice) -> str:
    return voice.say(en="The host", fi="Isäntä") if by == "host" else voice.say(en="A referee", fi="Tuomari")


def _time(moment: str) -> str:
    return f"{moment[:10]} {moment[11:19]} UTC"
