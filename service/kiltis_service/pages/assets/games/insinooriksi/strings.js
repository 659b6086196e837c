import { strings } from "../../shared/language.js";

export const studyNames = strings({
  work: { en: "Work", fi: "Töihin" },
  home: { en: "Home", fi: "Kotiin" },
  dronk: { en: "Dronk", fi: "Dronk" },
});

export const studyRules = strings({
  work: { en: "Credits: motivation ÷ workers. −1\u00a0motivation. Roll a die.", fi: "Op = motivaatio ÷ työn\u00adtekijät. −1\u00a0motivaatio. Heitä noppaa." },
  home: { en: "+1 motivation", fi: "+1 motivaatio" },
  dronk: { en: "Best roll: +2 motivation", fi: "Paras heitto: +2 motivaatiota" },
});

export const t = strings({
  pitch: {
    en: "Work, home or dronk? Ten turns to scrape a degree together.",
    fi: "Töihin, kotiin vai dronk? Kymmenen vuoroa aikaa raapia tutkinto kasaan.",
  },
  die: { en: (value) => `Die: ${value}`, fi: (value) => `Noppa: ${value}` },
  motivation: { en: (value) => `Motivation ${value} of 5`, fi: (value) => `Motivaatio ${value}/5` },

  turn: { en: (turn) => `Turn ${turn} of 10`, fi: (turn) => `Vuoro ${turn}/10` },
  motivationHead: { en: "Motivation", fi: "Motivaatio" },
  playedInTurn: { en: (turn) => `Turn ${turn}`, fi: (turn) => `Vuoro ${turn}` },
  creditsHead: { en: "Credits", fi: "Op" },
  creditsShort: { en: "cr", fi: "op" },
  credits: { en: "credits", fi: "opintopistettä" },
  ofMotivation: { en: "motivation", fi: "motivaatiota" },
  tieBreak: {
    en: "Credits plus motivation. Motivation splits equal scores.",
    fi: "Opintopisteet ja motivaatio yhteensä. Tasapisteissä motivaatio ratkaisee.",
  },

  chooseCard: { en: "Choose a card", fi: "Valitse kortti" },
  noMotivation: { en: "With no motivation you cannot work.", fi: "Ilman motivaatiota ei pääse töihin." },
  playNamed: { en: (name) => `Play ${name}`, fi: (name) => `Pelaa: ${name}` },
  play: { en: "Play", fi: "Pelaa" },
  goal: {
    en: "the most credits plus motivation after ten turns. Work earns credits but costs 1 motivation, and one more if the die shows 1–3.",
    fi: "suurin opintopisteiden ja motivaation summa kymmenen vuoron jälkeen. Työ tuo pisteitä mutta vie yhden motivaation, ja toisenkin, jos noppa näyttää 1–3.",
  },
  primer: {
    en: [
      "All choose a card at once, for ten turns. Work turns motivation into credits, and pays best when few others work. Home and Dronk win motivation back.",
      "The most credits and motivation together wins.",
    ],
    fi: [
      "Kaikki valitsevat kortin yhtä aikaa, kymmenen vuoron ajan. Töissä motivaatio muuttuu opintopisteiksi, parhaiten silloin, kun muut ovat muualla. Kotona ja dronkissa motivaatio palautuu.",
      "Suurin opintopisteiden ja motivaation summa voittaa.",
    ],
  },
  whatHappened: { en: (turn) => `What happened in turn ${turn}`, fi: (turn) => `Näin kävi vuorolla ${turn}` },

  players: { en: "Players", fi: "Pelaajia" },
  studyHint: {
    en: "Three cards and five motivation tokens for each player. You also need a die, and a pen for the credits. Use paper that hides a card's face.",
    fi: "Kolme korttia ja viisi motivaatiomerkkiä kullekin. Lisäksi tarvitaan noppa ja kynä opintopisteille. Käytä paperia, josta kortti ei näy läpi.",
  },
});
