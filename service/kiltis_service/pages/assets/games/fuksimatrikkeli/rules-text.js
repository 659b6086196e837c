import { strings } from "../../shared/language.js";

const SPECIMENS = { cards: ["r1", "f11", "e1"] };

export const fuksimatrikkeli = strings({
  lead: {
    en: "Two to six restaurant owners lure freshmen, fuksis, out of the guild room. Fyysikkokilta, the physics guild of Aalto University, published the game in 2019.",
    fi: "Kahdesta kuuteen ravintoloitsijaa houkuttelee fukseja kiltikseltä ravintoloihinsa. Pelin julkaisi Aalto-yliopiston Fyysikkokilta vuonna 2019.",
  },
  sections: {
    en: [
      [
        "Cards and set-up",
        SPECIMENS,
        "A fuksi belongs to a group, and has 9 points spread over tapahtumateho (bolt), hinausmomentti (anchor), pöhinä (megaphone) and aritmemetiikka (sigma). A restaurant counts two of the four. Effect cards and groups change the course of play.",
        "Everyone gets a random restaurant and five secret cards. Cards are turned to the centre until a fuksi comes; any effect cards before it stay there.",
        { ruling: "F1", text: "The published rules list no cards. The house deck is invented for Kiltis, and a table may bring its own." },
      ],
      [
        "A round",
        {
          steps: [
            ["Play", "All play at once, face down, as many cards as they like. You may pass only with fewer than two cards in hand."],
            ["Total", "Add up your restaurant's two attributes on the fuksis you played and on the centre fuksi, then apply scoring effects. If you count the first two, play 1/2/4/2 and the centre is 6/1/1/1, your total is 10."],
            ["Award", "The highest total takes the centre fuksi and keeps the fuksis it played. In a tie, the tied keep their own and the centre fuksi is discarded. Everyone else's are discarded."],
            ["Effects", "The winner must play the centre's effect cards. Action cards from hands follow. Then the winner may use the effect of the centre fuksi's group."],
            ["Refill", "A new centre is turned, and everyone draws a card. A hand of more than seven is cut to seven."],
          ],
        },
        { ruling: "F2", text: "If you pass, you still count the centre fuksi, and can win." },
        { ruling: "F3", text: "Only a tie at the top is a tie. Then no group effect is used, and the centre's effect cards wait for the next winner." },
        { ruling: "F4", text: "You may use a group's effect once, and once more for each fuksi of that group that you had before the round: three times at most." },
        { ruling: "F5", text: "Draws and action cards go round in seat order from the winner, or from the first tied seat. Your action cards work even if you lose, in the order that you picked them." },
        { ruling: "F6", text: "You choose your own discards, all at the same time. Anyone may look through the discard pile." },
        { ruling: "F12", text: "Even the number of cards played is secret until the reveal. That, the order of effects, discarding spent effect cards and turning until a fuksi shows are all inferred." },
      ],
      [
        "Effects",
        {
          table: [
            ["Effect", "What it does"],
            ["Bonus", "Changes your total, up or down."],
            ["Emphasis", "You count one attribute once more."],
            ["Lowest wins", "The lowest total wins, for the whole table."],
            ["Draw", "You draw cards."],
            ["Discard", "Every opponent discards cards of their choice."],
            ["Steal", "You take a random card from an opponent's hand."],
            ["Peek", "You see an opponent's hand."],
            ["Recover", "You take a discarded fuksi into your hand."],
            ["Poach", "You move a fuksi from an opponent's restaurant to yours."],
          ],
        },
        "The first three are scoring effects. From your hand, they count when the card says; from the centre or a group, always in the next round.",
        { ruling: "F11", text: "These nine are the only effects that a deck can have." },
      ],
      [
        "The end",
        "When the deck has fewer cards than there are players, the table either shuffles the discards into a new deck, or plays on without drawing. Cards left in hand score nothing.",
        { ruling: "F8", text: "The host chooses beforehand: play to the end, reshuffle, or vote, where a reshuffle needs more than half. By default there is one reshuffle at most, and none if it would leave too few cards or no fuksi." },
        { ruling: "F9", text: "A fuksi in the centre is always played for. The game ends when no fuksi can be turned up." },
        "Count the fuksis of each group in your restaurant. Each count is an x, and your score is a sum over the groups.",
        { table: [["Score", "Favours", "Groups of 2, 3, 5, 7"], ["Σ √x³", "Big groups", "37.725"], ["Σ ∛x²", "Many groups", "10.251"], ["Σ x", "Neither", "17"]] },
        { ruling: "F10", text: "The first is the default: it is the formula published with the game's score bot, though the bot itself computed the second. Equal scores share a place." },
        { ruling: "F7", text: "If your time runs out, you play your oldest card or pass, use no group effect, and vote to play to the end. Players who resigned, never came or are away at the end share last place." },
      ],
    ],
    fi: [
      [
        "Kortit ja alkuvalmistelut",
        SPECIMENS,
        "Fuksi kuuluu ryhmään, ja sillä on 9 pistettä neljässä ominaisuudessa: tapahtumateho (salama), hinausmomentti (ankkuri), pöhinä (megafoni) ja aritmemetiikka (sigma). Ravintola painottaa niistä kahta. Efektikortit ja ryhmien efektit muuttavat pelin kulkua.",
        "Jokainen saa satunnaisen ravintolan ja viisi salaista käsikorttia. Keskelle käännetään kortteja, kunnes tulee fuksi; sitä ennen tulleet efektikortit jäävät keskelle.",
        { ruling: "F1", text: "Julkaistuissa säännöissä ei ole korttiluetteloa. Talon pakka on keksitty Kiltistä varten, ja pöytään voi tuoda oman pakan." },
      ],
      [
        "Kierros",
        {
          steps: [
            ["Pelaa", "Kaikki pelaavat yhtä aikaa kuvapuoli alaspäin niin monta korttia kuin haluavat. Passata saa vain, jos kädessä on alle kaksi korttia."],
            ["Laske", "Laske ravintolasi kaksi ominaisuutta yhteen pelaamistasi fukseista ja keskellä olevasta fuksista, ja lisää piste-efektit. Jos painotat kahta ensimmäistä, pelaat kortin 1/2/4/2 ja keskellä on 6/1/1/1, summasi on 10."],
            ["Jaa fuksit", "Suurin summa vie keskellä olevan fuksin ja pitää pelaamansa fuksit. Tasapelissä kärki pitää omansa, ja keskellä oleva fuksi poistetaan. Muiden pelaamat fuksit poistetaan."],
            ["Efektit", "Voittajan on pelattava keskellä olevat efektikortit. Sitten ratkaistaan kädestä pelatut toimintokortit. Lopuksi voittaja saa käyttää keskeltä voittamansa fuksin ryhmän efektin."],
            ["Täydennä", "Keskelle käännetään uusi fuksi, ja kaikki nostavat kortin. Yli seitsemän kortin käsi karsitaan seitsemään."],
          ],
        },
        { ruling: "F2", text: "Passaajakin laskee keskellä olevan fuksin ja voi voittaa." },
        { ruling: "F3", text: "Vain tasatulos kärjessä on tasapeli. Silloin ryhmän efektiä ei käytetä, ja keskellä olevat efektikortit odottavat seuraavaa voittajaa." },
        { ruling: "F4", text: "Ryhmän efektin saa käyttää kerran ja lisäksi kerran jokaisesta saman ryhmän fuksista, joka ravintolassa oli ennen kierrosta, kuitenkin enintään kolmesti." },
        { ruling: "F5", text: "Nostot ja toimintokortit kiertävät istumajärjestyksessä voittajasta tai tasapelin ensimmäisestä paikasta alkaen. Toimintokorttisi toimivat, vaikka häviäisit, siinä järjestyksessä kuin valitsit ne." },
        { ruling: "F6", text: "Poistettavat kortit valitaan itse, kaikki yhtä aikaa. Poistopinoa saa selata kuka tahansa." },
        { ruling: "F12", text: "Pelattujen korttien määräkin on salainen kääntämiseen asti. Tämä, efektien järjestys, käytettyjen efektikorttien poistaminen ja kääntäminen fuksiin asti on päätelty säännöistä." },
      ],
      [
        "Efektit",
        {
          table: [
            ["Efekti", "Vaikutus"],
            ["Bonus", "Kasvattaa tai pienentää summaasi."],
            ["Painotus", "Lasket yhden ominaisuuden vielä kerran."],
            ["Pienin voittaa", "Pienin summa voittaa, koko pöydässä."],
            ["Nosto", "Nostat kortteja."],
            ["Poisto", "Jokainen vastustaja poistaa valitsemiaan kortteja."],
            ["Varkaus", "Otat satunnaisen kortin vastustajan kädestä."],
            ["Kurkistus", "Näet vastustajan käden."],
            ["Palautus", "Otat fuksin poistopinosta käteesi."],
            ["Kaappaus", "Siirrät fuksin vastustajan ravintolasta omaasi."],
          ],
        },
        "Kolme ensimmäistä ovat piste-efektejä. Kädestä pelattuina ne vaikuttavat silloin, kun kortti sanoo; keskeltä tai ryhmästä saatuina aina seuraavalla kierroksella.",
        { ruling: "F11", text: "Pakassa voi olla vain näitä yhdeksää efektiä." },
      ],
      [
        "Pelin loppu",
        "Kun pakassa on vähemmän kortteja kuin pöydässä pelaajia, poistopino joko sekoitetaan uudeksi pakaksi tai peliä jatketaan nostamatta. Käteen jääneistä korteista ei saa pisteitä.",
        { ruling: "F8", text: "Isäntä valitsee etukäteen, pelataanko loppuun, sekoitetaanko vai äänestetäänkö, jolloin sekoitus vaatii yli puolet äänistä. Oletuksena sekoitetaan enintään kerran, eikä lainkaan, jos kortteja jäisi liian vähän tai fukseja ei yhtään." },
        { ruling: "F9", text: "Keskellä olevasta fuksista pelataan aina. Peli päättyy, kun keskelle ei enää saada fuksia." },
        "Laske, montako fuksia ravintolassasi on kustakin ryhmästä. Jokainen määrä on x, ja ryhmien pisteet lasketaan yhteen.",
        { table: [["Pisteet", "Suosii", "Ryhmät 2, 3, 5, 7"], ["Σ √x³", "Isoja ryhmiä", "37,725"], ["Σ ∛x²", "Monia ryhmiä", "10,251"], ["Σ x", "Ei kumpaakaan", "17"]] },
        { ruling: "F10", text: "Oletus on ensimmäinen: se on pelin pistebotin mukana julkaistu kaava, vaikka botti itse laski toisella. Tasapisteillä sija jaetaan." },
        { ruling: "F7", text: "Jos aikasi loppuu, pelaat vanhimman korttisi tai passaat, et käytä ryhmän efektiä ja äänestät loppuun pelaamisen puolesta. Luovuttaneet, saapumatta jääneet ja lopussa poissa olevat jakavat viimeisen sijan." },
      ],
    ],
  },
});
