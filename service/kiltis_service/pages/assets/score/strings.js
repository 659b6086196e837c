import { strings } from "../shared/language.js";

export const t = strings({
  title: { en: "Score calculator", fi: "Pistelaskuri" },
  game: { en: "Game", fi: "Peli" },
  leads: {
    en: {
      fuksimatrikkeli: "For real cards. Sort your fuksis by group, and give the size of each pile, in any order.",
      insinooriksi: "For real cards. Give everybody's credits and motivation after the tenth turn.",
    },
    fi: {
      fuksimatrikkeli: "Kun pelaatte oikeilla korteilla: lajittele fuksit ryhmittäin ja merkitse pinojen koot missä järjestyksessä tahansa.",
      insinooriksi: "Kun pelaatte oikeilla korteilla: merkitse jokaisen opintopisteet ja motivaatio kymmenennen vuoron jälkeen.",
    },
  },
  nothingYet: { en: "The winner will show here.", fi: "Voittaja näkyy tässä." },
  counting: { en: "Counting…", fi: "Lasketaan…" },
  waitingForNetwork: { en: "Your numbers are kept. Scores come when the network is back.", fi: "Luvut ovat tallessa. Pisteet lasketaan, kun yhteys palaa." },
  winners: { en: (count) => (count > 1 ? "Shared win" : "Winner"), fi: (count) => (count > 1 ? "Jaettu voitto" : "Voittaja") },
  leading: { en: "Leading so far", fi: "Toistaiseksi johdossa" },
  place: { en: (rank) => `Place ${rank}`, fi: (rank) => `${rank}. sija` },
  player: { en: (place) => `Player ${place}`, fi: (place) => `Pelaaja ${place}` },
  nameOfPlayer: { en: (place) => `Name of player ${place}`, fi: (place) => `Pelaajan ${place} nimi` },
  group: { en: (place) => `Group ${place}`, fi: (place) => `Ryhmä ${place}` },
  credits: { en: "Credits", fi: "Opintopisteet" },
  motivation: { en: "Motivation", fi: "Motivaatio" },
  addPlayer: { en: "Add a player", fi: "Lisää pelaaja" },
  remove: { en: "Remove", fi: "Poista" },
  removeTitle: { en: "Remove the player?", fi: "Poistetaanko pelaaja?" },
  removeHint: { en: " and their numbers are taken off the sheet.", fi: " ja hänen lukunsa poistetaan laskurista." },
  newSheet: { en: "Next game", fi: "Uusi peli" },
  newSheetTitle: { en: "Start the next game?", fi: "Aloitetaanko uusi peli?" },
  newSheetHint: { en: "Everybody's numbers are cleared. The names stay.", fi: "Kaikkien luvut tyhjennetään. Nimet säilyvät." },
  clearNumbers: { en: "Clear the numbers", fi: "Tyhjennä luvut" },
  method: { en: "Scoring", fi: "Pisteytys" },
  methods: {
    en: {
      formula: "The published formula. Big groups pay.",
      bot: "What the original score bot computed. Many different groups pay.",
      count: "A point for each fuksi.",
    },
    fi: {
      formula: "Julkaistu kaava. Suosii isoja ryhmiä.",
      bot: "Alkuperäisen pistebotin laskutapa. Suosii monia eri ryhmiä.",
      count: "Piste jokaisesta fuksista.",
    },
  },
  wholeNumber: { en: (box, most) => `${box}: give a whole number from 0 to ${most}.`, fi: (box, most) => `${box}: anna kokonaisluku väliltä 0–${most}.` },
  rules: { en: "The rules of the game", fi: "Pelin säännöt" },
});
