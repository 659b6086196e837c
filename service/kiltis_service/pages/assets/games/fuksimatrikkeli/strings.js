import { counted, signed } from "../../shared/format.js";
import { strings } from "../../shared/language.js";

export const ATTRIBUTE_NAMES = {
  tapahtumateho: "Tapahtumateho",
  hinausmomentti: "Hinausmomentti",
  pohina: "Pöhinä",
  aritmemetiikka: "Aritmemetiikka",
};

export const effectWords = strings({
  bonus: { en: ({ amount }) => `${signed(amount)} to the total`, fi: ({ amount }) => `${signed(amount)} summaan` },
  emphasise: {
    en: ({ attribute }) => `${ATTRIBUTE_NAMES[attribute]} counts once more`,
    fi: ({ attribute }) => `${ATTRIBUTE_NAMES[attribute]} vielä kerran`,
  },
  lowest_wins: { en: () => "Lowest total wins", fi: () => "Pienin summa voittaa" },
  draw: {
    en: ({ amount }) => `Draw ${counted(amount, "card", "cards")}`,
    fi: ({ amount }) => `Nosta ${counted(amount, "kortti", "korttia")}`,
  },
  discard: {
    en: ({ amount }) => `Each opponent discards ${amount}`,
    fi: ({ amount }) => `Muut poistavat ${counted(amount, "kortin", "korttia")}`,
  },
  steal: { en: () => "Steal a card", fi: () => "Varasta kortti" },
  peek: { en: () => "Peek at a hand", fi: () => "Kurkista käteen" },
  recover: { en: () => "Take a discarded fuksi", fi: () => "Ota fuksi poistopinosta" },
  poach: { en: () => "Poach a fuksi", fi: () => "Kaappaa fuksi" },
});

export const t = strings({
  now: { en: "This round", fi: "Heti" },
  next_round: { en: "Next round", fi: "Ensi kierros" },
  inNextRound: { en: "next round", fi: "ensi kierroksella" },
  action: { en: "Action", fi: "Toiminto" },
  groupEffect: { en: "group's effect:", fi: "ryhmän efekti:" },
  restaurant: { en: "Restaurant", fi: "Ravintola" },
  worth: { en: (points) => `worth ${points}`, fi: (points) => `arvo ${points}` },

  pitch: {
    en: "Run a campus restaurant, and lure the freshmen off the guild room's sofas.",
    fi: "Pyöritä kampusravintolaa ja houkuttele fuksit kiltiksen sohvilta.",
  },
  moreOptions: { en: "Scoring and deck", fi: "Pisteytys ja pakka" },
  scoring: { en: "Scoring", fi: "Pisteytys" },
  scorings: {
    en: { formula: "Big groups pay: Σ √x³", bot: "Many groups pay: Σ ∛x²", count: "A point a fuksi: Σ x" },
    fi: { formula: "Suosii isoja ryhmiä: Σ √x³", bot: "Suosii monia ryhmiä: Σ ∛x²", count: "Piste per fuksi: Σ x" },
  },
  deckEnd: { en: "When the deck runs low", fi: "Kun pakka hupenee" },
  deckEnds: {
    en: { finish: "Play to the end", reshuffle: "Reshuffle once", vote: "Vote" },
    fi: { finish: "Pelataan loppuun", reshuffle: "Sekoitetaan kerran", vote: "Äänestetään" },
  },
  ownDeck: { en: "Your own deck", fi: "Oma pakka" },
  ownDeckHint: { en: "A CSV, xlsx, ods, xls or JSON file. With none, the house deck.", fi: "CSV-, xlsx-, ods-, xls- tai JSON-tiedosto. Ilman sitä pelataan talon pakalla." },
  deckTemplate: { en: "The house deck as a spreadsheet to edit", fi: "Talon pakka muokattavana taulukkona" },
  deckAndScoring: { en: "Deck and scoring", fi: "Pakka ja pistelasku" },

  deck: { en: "Deck", fi: "Pakka" },
  closing: { en: "The deck is low: nobody draws any more.", fi: "Pakka on vähissä: kortteja ei enää nosteta." },
  discards: { en: "Discards", fi: "Poistot" },
  noDiscards: { en: "Nothing has been discarded yet.", fi: "Poistopino on vielä tyhjä." },
  winnerMay: { en: "Winner's option:", fi: "Voittaja voi käyttää:" },
  winnerMust: { en: "Winner must play:", fi: "Voittajan on pelattava:" },
  inHand: { en: (count) => `${count} in hand`, fi: (count) => `${count} kädessä` },
  fuksis: { en: (count) => counted(count, "fuksi", "fuksis"), fi: (count) => counted(count, "fuksi", "fuksia") },
  points: { en: "pts", fi: "p" },
  restaurants: { en: "Restaurants", fi: "Ravintolat" },
  noFuksis: { en: "No fuksis yet", fi: "Ei vielä fukseja" },
  passed: { en: "Passed", fi: "Passasi" },
  total: { en: "Total", fi: "Summa" },
  won: { en: "won", fi: "voitti" },
  tied: { en: "tie", fi: "tasapeli" },
  roundWon: {
    en: (round, name, total) => [`Round ${round}: `, name, ` won with ${total}`],
    fi: (round, name, total) => [`Kierros ${round}: `, name, ` voitti summalla ${total}`],
  },
  roundTied: {
    en: (round, total) => `Round ${round}: a tie on ${total}`,
    fi: (round, total) => `Kierros ${round}: tasapeli summalla ${total}`,
  },
  lowestWon: { en: "The lowest total won.", fi: "Pienin summa voitti." },
  yourTotalWas: { en: (total) => `You had ${total}.`, fi: (total) => `Sinulla oli ${total}.` },
  scoredBy: { en: "Scored by", fi: "Pisteytys:" },

  deckIs: { en: "Deck: ", fi: "Pakka: " },
  houseDeck: { en: "the house deck", fi: "talon pakka" },
  scoringIs: { en: "Scoring: ", fi: "Pisteytys: " },
  deckEndIs: {
    en: { finish: "The deck is played through once", reshuffle: "A low deck is reshuffled", vote: "The table votes on reshuffling" },
    fi: { finish: "Pakka pelataan kerran läpi", reshuffle: "Hupeneva pakka sekoitetaan", vote: "Sekoituksesta äänestetään" },
  },

  chooseCards: { en: "Play one card or more", fi: "Pelaa ainakin yksi kortti" },
  playOrPass: { en: "Play your card, or pass", fi: "Pelaa korttisi tai passaa" },
  playCards: {
    en: (count) => (count > 1 ? `Play ${count} cards` : "Play"),
    fi: (count) => (count > 1 ? `Pelaa ${count} korttia` : "Pelaa"),
  },
  pass: { en: "Pass", fi: "Passaa" },
  withCentre: { en: "with the centre", fi: "keskikortin kanssa" },
  lowestWins: { en: "Lowest wins!", fi: "Pienin voittaa!" },
  discard: {
    en: (count) => `Discard ${counted(count, "card", "cards")}`,
    fi: (count) => `Poista ${counted(count, "kortti", "korttia")}`,
  },
  discardVerb: { en: "Discard", fi: "Poista" },
  handLimit: { en: "A hand holds seven cards at most.", fi: "Kädessä saa olla enintään seitsemän korttia." },
  useGroupEffect: { en: "You won! Use the group's effect?", fi: "Voitit! Käytätkö ryhmän efektin?" },
  times: { en: ["No", "Once", "Twice", "Three times"], fi: ["En", "Kerran", "Kahdesti", "Kolmesti"] },
  steal: { en: "Steal from whom?", fi: "Keneltä varastat?" },
  peek: { en: "Peek at whose hand?", fi: "Kenen käteen kurkistat?" },
  recover: { en: "Take which fuksi into your hand?", fi: "Minkä fuksin otat käteesi?" },
  poach: { en: "Poach which fuksi?", fi: "Minkä fuksin kaappaat?" },
  deckIsLow: { en: "The deck is running low", fi: "Pakka on vähissä" },
  voteHint: {
    en: (size) => `Cards left: ${size}. A reshuffle takes more than half of the votes.`,
    fi: (size) => `Kortteja jäljellä: ${size}. Sekoitukseen tarvitaan yli puolet äänistä.`,
  },
  finish: { en: "Play to the end", fi: "Pelataan loppuun" },
  reshuffle: { en: "Reshuffle", fi: "Sekoitetaan" },
  vote: { en: "Vote", fi: "Äänestä" },
  youPeeked: { en: (name) => ["You saw the hand of ", name, ":"], fi: (name) => ["Näit pelaajan ", name, " käden:"] },
  theyPeeked: { en: (name) => [name, " saw your hand."], fi: (name) => [name, " näki kätesi."] },
  youStole: { en: (name) => ["You stole from ", name, ":"], fi: (name) => ["Varastit pelaajalta ", name, ":"] },
  theyStole: { en: (name) => [name, " stole from you:"], fi: (name) => [name, " varasti sinulta:"] },
  goals: {
    en: {
      formula: "win fuksis with the highest total of a round. Many of one group score best.",
      bot: "win fuksis with the highest total of a round. Many different groups score best.",
      count: "win fuksis with the highest total of a round. The most fuksis wins.",
    },
    fi: {
      formula: "voita fukseja kierroksen suurimmalla summalla. Saman ryhmän fukseista saa eniten pisteitä.",
      bot: "voita fukseja kierroksen suurimmalla summalla. Eri ryhmien fukseista saa eniten pisteitä.",
      count: "voita fukseja kierroksen suurimmalla summalla. Eniten fukseja kerännyt voittaa.",
    },
  },
  primer: {
    en: [
      "All play cards at once. The yellow number is what a fuksi is worth to your restaurant. The highest total takes the centre fuksi and keeps the fuksis it played; the others lose theirs.",
      "You draw only one card a round. In the end, your fuksis score by their groups.",
    ],
    fi: [
      "Kaikki pelaavat kortteja yhtä aikaa. Keltainen luku on fuksin arvo sinun ravintolallesi. Suurin summa vie keskimmäisen fuksin ja pitää pelaamansa fuksit; muut menettävät omansa.",
      "Kierroksella nostetaan vain yksi kortti. Lopuksi fuksit pisteytetään ryhmittäin.",
    ],
  },
  whatHappened: { en: (round) => `What happened in round ${round}`, fi: (round) => `Näin kävi kierroksella ${round}` },
  why: { en: "Why: the sums and effects", fi: "Miksi: laskut ja efektit" },

  deckHint: {
    en: (count) => `${counted(count, "card", "cards")} of 63 × 88 mm, which fit common sleeves.`,
    fi: (count) => `${counted(count, "kortti", "korttia")} koossa 63 × 88 mm. Ne sopivat tavallisiin suojataskuihin.`,
  },
  groupEffects: { en: "The groups' effects", fi: "Ryhmien efektit" },
  anotherDeck: { en: "Print your own deck", fi: "Tulosta oma pakka" },
  deckFile: { en: "From a CSV, xlsx, ods, xls or JSON file", fi: "CSV-, xlsx-, ods-, xls- tai JSON-tiedostosta" },
  deckId: { en: "Or by its id", fi: "Tai pakan id:llä" },
});

export const FORMULAS = { formula: "Σ √x³", bot: "Σ ∛x²", count: "Σ x" };
