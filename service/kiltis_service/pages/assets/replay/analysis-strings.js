import { strings } from "../shared/language.js";

/** @typedef {(name: Node) => (string | Node)[]} OfName */

export const t = strings({
  title: { en: "Was it luck?", fi: "Oliko se tuuria?" },
  asPlayed: {
    en: "This is the match as it was played. The official result has been changed since.",
    fi: "Luvut koskevat ottelua sellaisena kuin se pelattiin. Virallista tulosta on sittemmin muutettu.",
  },
  luck: { en: "Luck in the whole match", fi: "Tuuri koko ottelussa" },
  partOnly: {
    en: "These figures leave out much of what decides a match. “Was it luck?” on this page says what they count.",
    fi: "Luvuista puuttuu paljon siitä, mikä ottelun ratkaisee. Sivun kohta ”Oliko se tuuria?” kertoo, mitä niihin lasketaan.",
  },
  noProof: {
    en: "Rare luck is no sign of cheating: in a room full of tables it happens to somebody. The record's check shows whether the dice and deals were the committed ones.",
    fi: "Harvinainen tuuri ei kerro vilpistä: kun pöytiä on monta, se osuu aina jollekulle. Pöytäkirjan tarkistus kertoo, olivatko nopat ja jaot ne, joihin palvelin sitoutui.",
  },
  chanceOf: {
    en: /** @type {OfName} */ (name) => ["Chance of winning: ", name],
    fi: /** @type {OfName} */ (name) => ["Voiton todennäköisyys: ", name],
  },
  chart: {
    en: "A chart of the chance of winning, turn by turn. The same figures follow as a table.",
    fi: "Kaavio voiton todennäköisyydestä vuoroittain. Samat luvut ovat alla taulukkona.",
  },
  underBestPlay: {
    en: "The chance if both played their best from then on. A tie counts as half a win.",
    fi: "Todennäköisyys, jos kumpikin pelaisi siitä eteenpäin parhaalla tavalla. Tasapeli on puoli voittoa.",
  },
  percent: { en: (/** @type {number} */ whole) => `${whole}%`, fi: (/** @type {number} */ whole) => `${whole}\u00a0%` },
  inAll: { en: "What moved it, in percentage points", fi: "Mikä todennäköisyyttä muutti, prosenttiyksikköinä" },
  causes: {
    en: { dice: "Dice", guesses: "Guesses", own_choices: "Own choices", rival_choices: "The opponent's choices", absence: "Timeouts and leaving" },
    fi: { dice: "Nopat", guesses: "Arvaukset", own_choices: "Omat valinnat", rival_choices: "Vastustajan valinnat", absence: "Myöhästymiset ja poistumiset" },
  },
  guessesAre: {
    en: "Cards are chosen unseen, so a good card can meet the wrong one. That is a lost guess, not a mistake.",
    fi: "Kortit valitaan salassa, joten hyväkin kortti voi kohdata väärän. Se on väärä arvaus eikä virhe.",
  },
  byTurn: { en: "Turn by turn", fi: "Vuoro vuorolta" },
  atStart: { en: "At start", fi: "Alussa" },
  choice: { en: "Choice", fi: "Valinnat" },
  dice: { en: "Dice", fi: "Nopat" },
  result: { en: "Result", fi: "Tulos" },
  costliest: { en: "Costliest choices", fi: "Kalleimmat valinnat" },
  nothingCost: { en: "No choice cost anything.", fi: "Mikään valinta ei maksanut mitään." },
  mixIs: {
    en: "The best mix says how often to play each card, so that the opponent cannot gain by guessing. Tap a choice to see its turn.",
    fi: "Paras jakauma kertoo, kuinka usein kutakin korttia kannattaa pelata, jotta vastustaja ei hyödy arvaamisesta. Näet vuoron napauttamalla valintaa.",
  },
});
