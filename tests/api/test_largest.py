"""The longest match, whose work is done in slices, threads and chunks, reads like any other."""

import json

import msgspec

from kiltis_domain.offline import OfflineMatch
from kiltis_domain.verification.check import check_record
from kiltis_domain.verification.record import Record
from kiltis_infra.evidence.signatures import is_signed
from tests.support.largest import largest_deck, longest_game


def test_house_bots_play_the_largest_deck_as_they_do_offline_and_every_reply_is_whole(own_service):
    host = own_service.player()
    options = longest_game(host)
    match = host.create("fuksimatrikkeli", 3, options=options, move_seconds=None, practice_seed="long")
    for _ in range(3):
        last = host.command(match, "add_bot", strategy="random")["match"]["seq"]
    path, deck = f"/v1/matches/{match}", largest_deck().mechanics()
    offline = OfflineMatch("fuksimatrikkeli", ["random"] * 3, seed="long", options=options, deck=deck)

    plain = host.request("GET", f"{path}/record", headers={"Accept-Encoding": "identity"})
    assert int(plain.headers["content-length"]) == len(plain.content) > 4 * 2**20
    assert host.request("GET", f"{path}/record").content == plain.content
    assert host.request("GET", "/v1/records").content == plain.content + b"\n"
    record = msgspec.json.decode(plain.content, type=Record)
    played = [json.loads(event.body)["data"] for event in record.events]
    assert played[4:-1] == json.loads(msgspec.json.encode(offline.events[4:-1]))
    assert check_record(record, is_signed, keys=[bytes.fromhex(record.public_key)]).sound

    with host.stream(f"{path}/stream") as events:
        assert [event["data"] for event in events] == played
    assert host.match(match, at=last - 1)["seq"] == last - 1
    assert [each["round"] for each in host.get(f"{path}/replay", round=100)["rounds"]] == [100]
    assert host.get(f"{path}/audit", from_seq=last - 100)["entries"][0]["command"] == "move"
    assert "kiltis_loop_lag_seconds_count" in own_service.operator.request("GET", "/metrics").text
