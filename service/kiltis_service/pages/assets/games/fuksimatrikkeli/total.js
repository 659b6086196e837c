// What a play in Fuksimatrikkelipeli would total. It is only a preview: the service does the real count.

/** `{ parts: [{ attribute, points }], total, lowestWins }`, by all that this seat can know. */
export function previewTotal(deck, state, seat, chosen) {
  const entry = (id) => deck.entries.get(id);
  const fuksis = [...chosen, ...state.centre].map(entry).filter((card) => card.type === "fuksi");
  const counted = (attribute) => ({ attribute, points: fuksis.reduce((sum, fuksi) => sum + fuksi[attribute], 0) });
  const playedForNow = chosen.filter((id) => entry(id).effect?.when === "now");
  const waited = state.waiting_effects.filter((waiting) => waiting.seat === seat).map(({ source }) => source);

  const parts = state.players[seat].emphasis.map(counted);
  for (const { effect } of [...waited, ...playedForNow].map(entry)) {
    if (effect.kind === "bonus") parts.push({ points: effect.amount });
    if (effect.kind === "emphasise") parts.push(counted(effect.attribute));
  }
  const onTheTable = [...state.waiting_effects.map(({ source }) => source), ...playedForNow];
  return {
    parts,
    total: parts.reduce((sum, part) => sum + part.points, 0),
    lowestWins: onTheTable.some((id) => entry(id).effect.kind === "lowest_wins"),
  };
}
