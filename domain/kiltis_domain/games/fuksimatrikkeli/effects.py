"""Step 4 of a round, and the closed list of effects (ruling F11)."""

from kiltis_domain.games.fuksimatrikkeli import events
from kiltis_domain.games.fuksimatrikkeli.state import Owner, PendingAction
from kiltis_domain.games.fuksimatrikkeli.steps import Answers, Asks, GuildRoom, RuleStep
from kiltis_domain.match.events import Play
from kiltis_domain.match.prompt import Ask, Choices


def in_force(room: GuildRoom, owner: Owner) -> list[str]:
    """The sources of the owner's scoring effects this round: those that waited, then those played for now."""
    effects = room.cards.effects
    waited = [waiting.source for waiting in room.state.waiting_effects if waiting.seat == owner.seat]
    return waited + [card for card in owner.played if card in effects and effects[card].when == "now"]


def play_effect_cards(room: GuildRoom, winner: int | None) -> None:
    """Ruling F12: the centre's cards come first, then those from hands. The group effect comes last."""
    if spent := [source for owner in room.state.players for source in in_force(room, owner)]:
        room.emit(events.ScoringEffectsSpent(tuple(card for card in spent if card not in room.cards.groups)))
    # Ruling F3: after a tie the centre's effect cards wait for the next winner.
    if winner is not None:
        for card in room.state.centre:
            play_effect(room, winner, card, "centre")
    # Ruling F5: cards from hands act for whoever played them, win or lose.
    for owner in room.state.from_the_winner():
        for card in owner.played:
            play_effect(room, owner.seat, card, "hand")


def play_effect(room: GuildRoom, seat: int, source: str, origin: events.Origin) -> None:
    # The totals are counted by now, so any scoring effect is for the next round.
    effect = room.cards.effects[source]
    room.emit(events.EffectPlayed(seat, source, origin, effect, "next_round" if effect.scores else "now"))


def ask_for_group_effect(room: GuildRoom) -> Asks:
    offer = room.state.group_offer
    assert offer
    return (Ask(offer.seat, "group_effect", tuple(str(times) for times in range(offer.most + 1))),)


def use_group_effect(room: GuildRoom, answers: Answers) -> None:
    offer = room.state.group_offer
    assert offer
    times = int(answers[offer.seat][0])
    room.emit(events.GroupEffectChosen(offer.seat, offer.group, times, offer.most))
    for _ in range(times):
        play_effect(room, offer.seat, offer.group, "group")


def ask_for_action(room: GuildRoom) -> Asks:
    """What the first pending action needs to know. With nothing to act on, it asks nobody."""
    state = room.state
    action = state.pending_actions[0]
    holding_cards = [owner for owner in state.opponents(action.seat) if owner.hand]

    def one_of(kind: str, options: Choices) -> Asks:
        return (Ask(action.seat, kind, options),) if options else ()

    match action.effect.kind:
        case "discard":
            return tuple(ask_to_discard(owner, action.effect.amount or 0) for owner in holding_cards)
        case "steal" | "peek":
            return one_of("target", tuple(str(owner.seat) for owner in holding_cards))
        case "recover":
            return one_of("card", room.cards.fuksis_among(state.discards))
        case "poach":
            own = state.players[action.seat].won
            return one_of("card", tuple(fuksi for fuksi in state.arrivals if fuksi not in own))
    return ()


def ask_to_discard(owner: Owner, count: int) -> Ask:
    count = min(count, len(owner.hand))
    return Ask(owner.seat, "discard", owner.hand, min=count, max=count)


def discard(room: GuildRoom, answers: Answers, source: str | None) -> None:
    """Ruling F6: players choose their own discards, all at the same time."""
    room.emit(events.CardsDiscarded(tuple(Play(seat, cards) for seat, cards in answers.items()), source))


def resolve_action(room: GuildRoom, answers: Answers) -> None:
    action = room.state.pending_actions[0]
    seat, source, kind = action.seat, action.source, action.effect.kind
    if kind == "draw" and (cards := room.state.deck[: action.effect.amount]):
        room.emit(events.CardsDrawn(seat, len(cards), "effect", source, cards))
    elif not answers:
        room.emit(events.EffectFizzled(seat, source, kind))
    elif kind == "discard":
        discard(room, answers, source)
    else:
        _act_on(room, action, answers[seat][0])


def _act_on(room: GuildRoom, action: PendingAction, choice: str) -> None:
    seat, source, players = action.seat, action.source, room.state.players
    match action.effect.kind:
        case "steal":
            card = room.chance(events.CardStolen).pick(players[int(choice)].hand)
            room.emit(events.CardStolen(seat, int(choice), source, card))
        case "peek":
            room.emit(events.HandPeeked(seat, int(choice), source, players[int(choice)].hand))
        case "recover":
            room.emit(events.FuksiRecovered(seat, source, choice))
        case "poach":
            target = next(owner.seat for owner in players if choice in owner.won)
            room.emit(events.FuksiPoached(seat, target, source, choice))


ACTION = RuleStep(ask=ask_for_action, then=resolve_action)
GROUP_EFFECT = RuleStep(ask=ask_for_group_effect, then=use_group_effect)
