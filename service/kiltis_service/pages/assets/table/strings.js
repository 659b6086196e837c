import { counted } from "../shared/format.js";
import { strings } from "../shared/language.js";

export const t = strings({
  title: { en: "Table", fi: "Pöytä" },
  rules: { en: "Rules", fi: "Säännöt" },
  tournament: { en: "Tournament", fi: "Turnaus" },
  final: { en: "the final", fi: "finaali" },
  nextRound: { en: "Your next round has started.", fi: "Seuraava kierroksesi on alkanut." },
  toNextTable: { en: (table) => `Go to table ${table}`, fi: (table) => `Siirry pöytään ${table}` },
  fixture: {
    en: ({ round, table }) => `round ${round}, table ${table}`,
    fi: ({ round, table }) => `kierros ${round}, pöytä ${table}`,
  },
  practice: {
    en: "A practice match: its dice and deals are not secret.",
    fi: "Harjoitusottelu: nopat ja jaot eivät ole salaisia.",
  },

  seatsFree: {
    en: (count) => `Waiting for ${counted(count, "more player", "more players")}`,
    fi: (count) => `Odotetaan vielä ${count === 1 ? "yhtä" : count} pelaajaa`,
  },
  takeSeat: { en: "Take a seat", fi: "Istu pöytään" },
  leave: { en: "Leave my seat", fi: "Nouse pöydästä" },
  addGreedy: { en: "Greedy bot", fi: "Ahne botti" },
  addRandom: { en: "Random bot", fi: "Arpova botti" },
  fillWithBots: { en: "Fill with bots and start", fi: "Täytä boteilla ja aloita" },
  awaited: { en: "not here yet", fi: "ei vielä paikalla" },
  closesIn: {
    en: "Play starts when every seat is taken. If not, the table closes in",
    fi: "Peli alkaa, kun pöytä on täynnä. Muuten pöytä sulkeutuu, kun aika loppuu:",
  },
  startsIn: {
    en: "Play starts when all are seated, or without the absent in",
    fi: "Peli alkaa, kun kaikki istuvat, tai ilman poissaolijoita, kun aika loppuu:",
  },
  invite: { en: "Invite others", fi: "Kutsu muut mukaan" },
  houseRules: { en: "At this table", fi: "Tässä pöydässä" },
  perMove: { en: (time) => `${time} for each move`, fi: (time) => `Siirtoaika ${time}` },
  noClock: { en: "No clock", fi: "Ei kelloa" },
  public: { en: "Listed in the lobby", fi: "Näkyy aulassa kaikille" },
  unlisted: { en: "Only for those with the link", fi: "Vain linkin saaneille" },
  joined: { en: (name) => `${name} takes a seat.`, fi: (name) => `${name} istui pöytään.` },

  yourMove: { en: "Your move", fi: "Sinun vuorosi" },
  yourHand: { en: "Your hand", fi: "Korttisi" },
  emptyHand: { en: "Your hand is empty.", fi: "Kätesi on tyhjä." },
  chosen: { en: "chosen", fi: "valittu" },
  timeLeft: { en: "Time left", fi: "Aikaa jäljellä" },
  confirm: { en: "Confirm", fi: "Vahvista" },
  sending: { en: "Sending…", fi: "Lähetetään…" },
  keepsTrying: {
    en: "Your move is saved on this device, and is sent again until it gets through.",
    fi: "Siirtosi on tallessa tällä laitteella, ja se lähetetään uudelleen, kunnes se menee perille.",
  },
  timedOut: { en: "Your time ran out, so the default move was made.", fi: "Aikasi loppui, joten puolestasi tehtiin oletussiirto." },
  waitingFor: { en: (name) => ["Waiting for ", name], fi: (name) => [name, " miettii vielä"] },
  waitingForMany: { en: (count) => `Waiting for ${count} players`, fi: (count) => `${count} pelaajaa miettii vielä` },
  watching: { en: "You are watching. Hands stay secret until the end.", fi: "Olet katsomossa. Kädet pysyvät salassa loppuun asti." },
  standInPlays: { en: "A stand-in plays your seat to the end.", fi: "Sijainen pelaa paikallasi loppuun." },

  howItGoes: { en: "How it goes", fi: "Näin pelataan" },
  playAgain: { en: "Play again", fi: "Pelaa uudestaan" },
  toTournament: { en: "Back to the tournament", fi: "Takaisin turnaukseen" },
  toLobby: { en: "To the lobby", fi: "Aulaan" },
  replay: { en: "Watch the replay", fi: "Katso uusinta" },

  controls: { en: "More at this table", fi: "Pöydän toiminnot" },
  share: { en: "Share", fi: "Jaa" },
  replayAndDisputes: { en: "Replay and disputes", fi: "Uusinta ja protestit" },
  receipts: { en: (count) => `Receipts (${count})`, fi: (count) => `Kuitit (${count})` },
  pause: { en: "Pause", fi: "Tauko" },
  paused: { en: "Paused", fi: "Tauko" },
  pausedBy: {
    en: { host: "The host has paused the match.", referee: "A referee has paused the match." },
    fi: { host: "Isäntä on pannut ottelun tauolle.", referee: "Tuomari on pannut ottelun tauolle." },
  },
  resumesIn: { en: "It resumes at the latest in", fi: "Taukoa jäljellä enintään" },
  resume: { en: "Resume", fi: "Jatka peliä" },
  resumed: { en: "Play resumes.", fi: "Peli jatkuu." },
  resign: { en: "Resign", fi: "Luovuta" },
  abort: { en: "Call off", fi: "Peru ottelu" },
  sure: {
    en: { resign: "Resign?", abort: "Call off the match?" },
    fi: { resign: "Luovutatko?", abort: "Perutaanko ottelu?" },
  },
  consequence: {
    en: { resign: "You take last place, and a stand-in plays your seat to the end.", abort: "It ends for everyone, with no result." },
    fi: { resign: "Jäät viimeiseksi, ja sijainen pelaa paikallasi loppuun.", abort: "Ottelu päättyy kaikilta ilman tulosta." },
  },
});
