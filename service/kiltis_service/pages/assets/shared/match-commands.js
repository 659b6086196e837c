// Sending commands to a match, and their refusals in words.

import { command, randomHex } from "./api.js";
import { Outbox } from "./outbox.js";
import { explainCodes } from "./problems.js";
import { keepReceipt } from "./receipts.js";

/** Every reply's receipt is kept, and its match goes to `onMatch(match, command)`. */
export function matchOutbox(matchId, onMatch = () => {}) {
  return new Outbox(`/v1/matches/${matchId}/commands`, ({ match, receipt }, sent) => {
    keepReceipt(receipt);
    onMatch(match, sent);
  });
}

/** The entropy is this browser's say in the dice, given after the service has committed to its seed. */
export function joinCommand() {
  return { type: "join", entropy: randomHex() };
}

/** Creates a match, sends it these commands, and goes to its page. */
export async function openTable(request, commands) {
  const { id } = await command("/v1/matches", request);
  const outbox = matchOutbox(id);
  try {
    for (const each of commands) await outbox.send(each);
  } finally {
    // The table exists, and its own page can finish whatever failed here.
    location.assign(`/matches/${id}`);
  }
  // Until the next page comes, a second tap must not set a second table.
  await new Promise((resolve) => addEventListener("pagehide", resolve, { once: true }));
}

export async function joinAndGo({ id, status, you }) {
  // If the seat is refused after all, the table's own page shows why.
  if (status === "open" && you === null) await matchOutbox(id).send(joinCommand()).catch(() => {});
  location.assign(`/matches/${id}`);
}

explainCodes({
  stale_prompt: {
    en: "That move came too late, or was made already. Look at the table as it is now.",
    fi: "Siirto myöhästyi, tai se oli jo tehty. Katso pöydän nykyinen tilanne.",
  },
  illegal_move: { en: "Those choices are not allowed. Choose again.", fi: "Valinta ei kelpaa. Valitse uudelleen." },
  match_paused: { en: "The match is paused. Wait until it resumes.", fi: "Ottelu on tauolla. Odota, että se jatkuu." },
  not_paused: { en: "The pause is over already.", fi: "Tauko on jo päättynyt." },
  pauses_used_up: {
    en: "You have used all your time for pauses. Ask a referee.",
    fi: "Taukoaikasi on käytetty. Pyydä taukoa tuomarilta.",
  },
  already_seated: { en: "You have a seat already.", fi: "Sinulla on jo paikka." },
  already_started: { en: "The match has just started.", fi: "Ottelu ehti jo alkaa." },
  already_ended: { en: "The match has ended.", fi: "Ottelu on jo päättynyt." },
  already_resigned: { en: "You have resigned already.", fi: "Olet jo luovuttanut." },
  not_started: { en: "The match has not started.", fi: "Ottelu ei ole alkanut." },
  not_seated: { en: "You have no seat at this table.", fi: "Sinulla ei ole paikkaa tässä pöydässä." },
  seat_reserved: {
    en: "The free seats are kept for others. If one is meant for you, open your invitation first.",
    fi: "Vapaat paikat on varattu muille. Jos jokin niistä on sinun, avaa ensin kutsusi.",
  },
  not_invited: { en: "No seat is kept for you here any more.", fi: "Sinulle ei ole enää varattu paikkaa tästä pöydästä." },
  unseated: { en: "The host has taken you off this table.", fi: "Isäntä on poistanut sinut tästä pöydästä." },
  seat_changed: { en: "That seat has just changed hands. Look again.", fi: "Paikan haltija ehti vaihtua. Katso uudelleen." },
  not_host: { en: "Only the host or a referee may do that.", fi: "Tämän voi tehdä vain isäntä tai tuomari." },
  not_referee: {
    en: "Only a referee who does not play here may do that.",
    fi: "Tämän voi tehdä vain tuomari, joka ei pelaa tässä pöydässä.",
  },
});
