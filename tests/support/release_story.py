"""The evening that a release's kept database holds, and the questions that are asked about it."""

import json
import random
from urllib.parse import urlencode

import msgspec

from tests.support.client import accepted, any_choices, play_out, refused, start_match
from tests.support.disputes import dispute, path_of, placed, rule, state
from tests.support.fuksi import generated_deck
from tests.support.node import kiltis
from tests.support.tournaments import Desk, join_table

# Short, so that every deadline has long passed when the database is opened, but longer than a test may last.
CLOCK_SECONDS = 300
NAMES = {
    "host": "Emäntä",
    "referee": "Tuomari",
    "player": "Kvarkki",
    "rival": 'Pöhinä "P" <b>',
    "third": "=Leptoni",
    "fourth": "Bosoni 🎲",
    "erased": "Ohikulkija",
}


class Story:
    def __init__(self, node):
        self.node = node
        self.people = {role: node.player(name) for role, name in NAMES.items()}
        self.people |= {"operator": node.operator, "spectator": node.spectator}
        self.matches, self.tournaments, self.decks, self.disputes = {}, {}, {}, {}
        self.receipts, self.retries = [], []
        self._chance = random.Random(0)

    def play(self):
        self._upload_decks()
        self._end_matches()
        self._erase_somebody()
        self._change_the_signing_key()
        self._run_a_paper_tournament()
        self._run_an_online_tournament()
        self._leave_matches_unfinished()
        return self

    def as_kept(self):
        return {
            "people": {role: {"id": each.id, "token": each.token} for role, each in self.people.items()},
            "matches": self.matches,
            "tournaments": self.tournaments,
            "decks": self.decks,
            "disputes": self.disputes,
            "keys": self.node.spectator.get("/v1/keys"),
            "receipts": self.receipts,
            "retries": self.retries,
        }

    def _some(self, *roles):
        return [self.people[role] for role in roles]

    def _post_with_key(self, by, path, body):
        text, key = body if isinstance(body, str) else json.dumps(body), f"avain-{len(self.retries)}"
        reply = self.people[by].post(path, content=text, key=key)
        lasting = {name: reply[name] for name in ("id", "receipt") if name in reply}
        self.retries.append({"by": by, "path": path, "body": text, "key": key, "first_reply": lasting})
        return reply

    def _move(self, match, players, moves=1):
        for _ in range(moves):
            player, prompt = next((p, prompt) for p in players if (prompt := p.match(match)["prompt"]))
            role = next(role for role, each in self.people.items() if each is player)
            move = {"type": "move", "prompt": prompt["id"], "choices": any_choices(prompt, self._chance)}
            self.receipts.append(self._post_with_key(role, f"/v1/matches/{match}/commands", move)["receipt"])

    def _finish(self, match, players):
        self.receipts.append(play_out(match, players)[-1])

    def _upload_decks(self):
        for name, role, seed in ("own", "player", 3), ("erased", "erased", 4):
            deck = msgspec.to_builtins(generated_deck(seed, 2)) | {"name": f"Pakka; ä {seed}"}
            self.decks[name] = self.people[role].post("/v1/decks", deck)["id"]

    def _end_matches(self):
        player, rival, operator = self._some("player", "rival", "operator")
        wanted = {"game": "insinooriksi", "seats": 3}
        match = self.matches["ruled"] = self._post_with_key("host", "/v1/matches", wanted)["id"]
        self._post_with_key("player", f"/v1/matches/{match}/commands", {"type": "join", "entropy": "Wappu"})
        rival.command(match, "join")
        rival.command(match, "leave")
        rival.command(match, "join")
        self.people["host"].command(match, "add_bot", strategy="greedy")
        self.people["host"].command(match, "pause")
        self.people["host"].command(match, "resume")
        refused(player.attempt(match, "move", prompt=1, choices=["sauna"]), 422, "illegal_move")
        operator.match(match, as_="all")
        self._move(match, [player, rival], 2)
        self._finish(match, [player, rival])
        opened = self._post_with_key("rival", f"/v1/matches/{match}/disputes", {"seq": 9, "reason": "Nopat!"})
        path = self.disputes["ruled"] = path_of(opened)
        self._post_with_key("player", f"{path}/statements", {"text": "Reilu peli.\nIhan <i>totta</i>."})
        ruling = {"type": "adjust", "reason": "Näin on.", "result": placed((2, 1.5), (1, 20), (3, -1))}
        self._post_with_key("operator", f"{path}/rulings", ruling)

        options = {"deck": self.decks["own"], "deck_end": "vote", "scoring": "count"}
        match = self.matches["own_deck"] = start_match([player, rival], "fuksimatrikkeli", options=options)
        self._finish(match, [player, rival])

        match = start_match([player, rival], "fuksimatrikkeli", ["random"], practice_seed="harjoitus")
        self.matches["voided"] = match
        self._move(match, [player, rival], 2)
        rival.command(match, "resign")
        self._finish(match, [player])
        opened = dispute(player, match)
        rule(operator, opened, "void")
        operator.post(f"/v1/matches/{match}/docket/removals", {"docket_seq": opened["docket_seq"]})
        self.disputes["voided"] = path_of(opened)

        self.matches["aborted"] = player.create()
        player.command(self.matches["aborted"], "abort")

    def _erase_somebody(self):
        leaver, player = players = self._some("erased", "player")
        match = start_match(players, "fuksimatrikkeli", options={"deck": self.decks["erased"]})
        self._finish(match, players)
        opened = state(player, dispute(leaver, match, reason="Olen Ohikulkija"), "Hei vaan")
        rule(self.people["operator"], opened, "dismiss")
        self.matches["erased"], self.disputes["erased"] = match, path_of(opened)
        accepted(leaver.request("DELETE", f"/v1/players/{leaver.id}/personal-data"))

    def _change_the_signing_key(self):
        self.node.stop()
        kiltis("rotate", "signing-key", "--data-dir", self.node.data_dir).check_returncode()
        self.node.start()

    def _seat(self, desk, entrants, roles):
        desk.command("appoint", player=self.people["referee"].id, role="referee")
        players = dict(zip((each["id"] for each in entrants), self._some(*roles), strict=False))
        for entrant, player in players.items():
            desk.command("claim", by=player, invite=desk.invites()[entrant])
        return players

    def _run_a_paper_tournament(self):
        referee = self.people["referee"]
        desk = Desk(self.people["host"], name="Paperi; cup", game="fuksimatrikkeli", format="mixer")
        self.tournaments["paper"] = desk.id
        names = "\n".join(["name", "Kvarkki", "Pöhinä", "=1+1", *(f"Teekkari {n}" for n in range(8))])
        entrants = self._post_with_key("host", f"{desk.path}/entrants/import", names)["entrants"]
        self._seat(desk, entrants, ["player", "rival", "third"])
        first = desk.play_paper_round()[0]
        scores = [2.125, 2.125, 7, -1][: len(first["entrants"])]
        accepted(desk.report(1, first, scores, by=referee, reason="Laskuvirhe"))
        penalty = {"type": "penalize", "entrant": entrants[1]["id"], "points": 0.5, "reason": "Myöhässä"}
        self._post_with_key("referee", f"{desk.path}/commands", penalty)
        refused(desk.attempt("finish", by=self.people["rival"]), 403, "not_tournament_host")
        erasure = f"{desk.path}/entrants/{entrants[-1]['id']}/personal-data"
        accepted(self.people["operator"].request("DELETE", erasure))
        accepted(desk.report(2, desk.start_round()[0]))

        wanted = {"name": "Ensi viikolla", "game": "insinooriksi", "visibility": "unlisted"}
        self.tournaments["unstarted"] = self._post_with_key("host", "/v1/tournaments", wanted)["id"]

    def _run_an_online_tournament(self):
        clocks = {"move_seconds": CLOCK_SECONDS, "grace_seconds": CLOCK_SECONDS}
        desk = Desk(self.people["host"], name="Verkkocup", mode="online", table_size=2, **clocks)
        self.tournaments["online"] = desk.id
        players = self._seat(desk, desk.import_names(4), ["player", "rival", "third", "fourth"])
        for table in desk.start_round():
            self.matches[f"round_1_table_{table['table']}"] = table["match"]
            self._finish(table["match"], seated := join_table(table, players))
        opened = dispute(seated[0], table["match"])
        rule(self.people["referee"], opened, "adjust", result=placed((1, 9), (2, 3)))
        self.disputes["refereed"] = path_of(opened)

        playing, waiting = desk.start_round()
        match, seated = playing["match"], join_table(playing, players)
        self.matches |= {"table_in_play": match, "table_waiting": waiting["match"]}
        self._move(match, seated, 2)
        refused(seated[0].attempt(match, "move", prompt=99, choices=["work"]), 409, "stale_prompt")
        opened = dispute(seated[0], match, seq=5, reason="Vastustaja viivyttelee", show_referees=True)
        self.disputes["open"] = path_of(state(seated[1], opened, "Minulla on dronk"))
        self._move(match, seated)
        players[waiting["entrants"][0]].command(waiting["match"], "join")

    def _leave_matches_unfinished(self):
        player, rival = players = self._some("player", "rival")
        own_deck = {"deck": self.decks["own"], "deck_end": "reshuffle"}
        for name, game, bots, fields in (
            ("no_clock", "insinooriksi", ["random"], {"move_seconds": None, "visibility": "unlisted"}),
            ("clock", "fuksimatrikkeli", ["greedy"], {"move_seconds": CLOCK_SECONDS}),
            ("paused", "fuksimatrikkeli", [], {"move_seconds": CLOCK_SECONDS, "options": own_deck}),
        ):
            self.matches[name] = start_match(players, game, bots, **fields)
            refused(rival.attempt(self.matches[name], "abort"), 403, "not_host")
            self._move(self.matches[name], players, 3)
        self.people["operator"].command(self.matches["paused"], "pause")
        self.matches["lobby"] = player.create(lobby_seconds=CLOCK_SECONDS)
        player.command(self.matches["lobby"], "join", entropy="Sitsit")

    def questions(self):
        """Every GET route, over everything above. The operator asks last, as some looks are audited."""
        public, personal = [*self._catalogue()], [*self._lists(), *self._of_tournaments()]
        for match in self.matches.values():
            personal += self._of_a_match(match)
            # The history of an ended match is long and hides nothing, so two viewers are enough.
            ended = self.node.spectator.match(match)["ended_at"]
            (public if ended else personal).extend(self._history(match))
        personal += self._pages(f"/v1/matches/{self.matches['ruled']}/audit")
        personal += [_get(path, lang=lang) for path in self.disputes.values() for lang in ("en", "fi")]
        asked = {
            **dict.fromkeys(["third", "fourth", "erased"], (_get("/v1/me"),)),
            **dict.fromkeys(["spectator", "player"], public + personal),
            **dict.fromkeys(["rival", "host", "referee", "operator"], personal),
        }
        return [{"by": by} | each for by, questions in asked.items() for each in questions]

    def _pages(self, path, **query):
        """The whole list, its first page, and the page that the first one's cursor leads to."""
        yield _get(path, **query)
        yield _get(path, **query, limit=2)
        first = self.people["host"].request("GET", path, **query, limit=2)
        if first.is_success and first.json()["next"]:
            yield _get(path, **query, limit=2, after=first.json()["next"])

    def _lists(self):
        player = self.people["player"].id
        for path in "/v1/me", "/v1/matches", "/v1/tournaments", "/v1/disputes":
            yield from self._pages(path)
        for status in "open", "running", "paused", "finished", "aborted":
            yield _get("/v1/matches", status=status)
        for path in "/v1/matches", "/v1/tournaments":
            yield _get(path, player=player, game="insinooriksi")
        yield _get("/v1/tournaments", status="running")
        yield _get("/v1/disputes", status="open", tournament=self.tournaments["online"])

    def _catalogue(self):
        yield from map(_get, ["/healthz", "/readyz", "/metrics", "/v1/games", "/v1/keys", "/v1/records"])
        yield _get("/v1/records", player=self.people["player"].id, game="insinooriksi")
        yield _get("/v1/records", tournament=self.tournaments["online"], limit=1)
        for game in "insinooriksi", "fuksimatrikkeli":
            yield from self._pages(f"/v1/games/{game}/leaderboard")
        for role in NAMES:
            yield _get(f"/v1/players/{self.people[role].id}")
            yield from self._pages(f"/v1/players/{self.people[role].id}/ratings")
        for deck in "default", *self.decks.values():
            yield from _in_every_format(f"/v1/decks/{deck}")

    def _of_a_match(self, match):
        path = f"/v1/matches/{match}"
        yield from map(_get, [path, f"{path}/disputes"])
        yield _get(path, **{"as": "all"})
        yield _get(f"{path}/audit", kind="refused")

    def _history(self, match):
        path = f"/v1/matches/{match}"
        yield from map(_get, [f"{path}/record", f"{path}/replay", f"{path}/audit"])
        yield _get(path, at=2)
        yield _get(f"{path}/replay", lang="fi", round=1, **{"as": 0})
        yield from self._events(path)
        yield from self._events(f"{path}/docket")

    def _of_tournaments(self):
        for tournament in self.tournaments.values():
            path = f"/v1/tournaments/{tournament}"
            yield from map(_get, [path, f"{path}/progress", f"{path}/invites"])
            yield _get(path, show="mine")
            yield from _in_every_format(f"{path}/standings")
            yield from self._events(path)
            yield from self._pages(f"{path}/audit")

    def _events(self, path):
        count, after = 0, 0
        while after is not None:
            yield _get(f"{path}/events", after=after)
            page = self.people["host"].get(f"{path}/events", after=after)
            count, after = count + len(page["events"]), page["next"]
        if count:
            yield _get(f"{path}/stream", after=max(0, count - 5)) | {"frames": min(count, 5)}


def _get(path, **query):
    return {"path": f"{path}?{urlencode(query)}" if query else path}


def _in_every_format(path):
    return [_get(path), _get(path, format="csv"), _get(path, format="csv", separator="semicolon")]
