"""What a roomful of phones asks for: only their own part, and what is shared at little cost."""

from tests.support.tournaments import Desk


def test_entrants_are_found_by_name_or_number(service):
    desk = Desk(service.player())
    desk.import_names(["Anna Ahonen", "Anna Aho", "Väinö Öhman", "ANNA  AHO", "🎓"])

    def numbers(**query):
        return [each["number"] for each in desk.get("/entrants", service.spectator, **query)["entrants"]]

    assert numbers(name=" anna aho") == [2, 4]
    assert numbers(name="vaino-ohman") == numbers(number=3) == [3]
    assert (numbers(name="🎓"), numbers(name="🍺"), numbers(name="Anna")) == ([5], [], [])
    assert numbers(after=desk.get("/entrants", limit=3)["next"]) == [4, 5]
    assert desk.get("/entrants")["entrants"] == desk.get()["entrants"]
