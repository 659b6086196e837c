// What a game's folder, games/<id>/, may hold. Only the type checker reads this file.
//
// Each part is a file that exports one object of its own name: `table.js` exports `table`. A part, and any of
// its fields, may be left out, and then the one in ../plain/ stands in. A `style.css` is linked last on every
// page that draws a game. Nothing is registered: the service lists the folders, and a page gets a game's whole
// part from `games/<part>.js`, as in `tableOf(match.game)`.

/**
 * `lobby.js`: the game's box in the lobby.
 * @typedef {object} Lobby
 * @property {string | null} pitch
 * @property {(offer: Offer) => number} usualSeats
 * @property {() => Promise<() => Content>} showcase Loads what it needs, and gives a way to draw three cards.
 */

/**
 * `hosting.js`: setting a table, and running a tournament.
 * @typedef {object} Hosting
 * @property {(offer: Offer, signUp?: () => Promise<void>) => Content} tableFields The options, in the form for a new table. `signUp` makes a player of a newcomer.
 * @property {(offer: Offer) => Content} tournamentFields The same for a new tournament.
 * @property {(form: Record<string, string | File>, offer: Offer) => Promise<object>} optionsIn Reads either form.
 * @property {string | null} tieBreak The name of what decides between equal scores.
 * @property {() => Content} scoringHelp Shown where scores are typed.
 * @property {(tournament: Tournament) => object | null} cardsToPrint The query for /print.
 */

/**
 * `table.js`: a match, live and in the replay.
 * @typedef {object} Table
 * @property {(match: Match) => Promise<unknown> | null} deckOf Loaded once, and passed to the rest as `deck`.
 * @property {(position: Position) => Content[]} houseRules The options in words, for the waiting room.
 * @property {(view: View) => Content} board
 * @property {(view: View) => Content} plays The round's moves, under the board in the replay.
 * @property {(view: View) => Content} holdings What the seats have gathered.
 * @property {(state: any, recap: Recap | null) => number} roundOf
 * @property {(round: number) => string} roundName
 * @property {Record<string, (position: Position, chosen: string[]) => Question>} questions By the prompt's kind.
 * @property {(position: Position) => Options | null} handOf The seat's own cards, shown while it is not choosing among them.
 * @property {(position: Position) => Content} secrets What else only this seat knows. Each new element is scrolled into view.
 * @property {boolean} docked Whether the question is small enough to stay at the foot of the screen.
 * @property {(match: Match) => boolean} isCrowded Whether the board is so long that the question goes beside it.
 * @property {Reveal | null} reveal With none, the recap is the whole match so far.
 * @property {(match: Match) => string | null} goal How to win, in a line or two that stay above the board.
 * @property {string[]} primer Paragraphs for a newcomer. They fold up at the first reveal.
 * @property {(view: View & { recap: Recap, story: Content }) => Content} recap Frames `story`, the told lines.
 * @property {string[]} routine Types of event that the story leaves out.
 * @property {string[]} unspoken Types of event that are in the story, but are not read aloud.
 * @property {(match: Match) => string | null} scoringNote Shown under the result.
 */

/**
 * `rules.js`: the rules page. A section is a title and then blocks: a paragraph as text, `{ steps }`,
 * `{ table }`, `{ ruling, text }`, or any other object, which is a figure.
 * @typedef {object} Rules
 * @property {string} lead
 * @property {[string, ...(string | object)[]][]} sections
 * @property {() => Promise<(block: any) => Content>} figures Loads what it needs, and gives a way to draw one.
 * @property {() => Content} links
 */

/**
 * `print.js`: the game's cards on paper, at /print?sheet=<id>.
 * @typedef {object} Print
 * @property {string | null} tab Its name on the print page. With none, it is not offered there.
 * @property {string} [sheet] What the address says in place of the id.
 * @property {(query: URLSearchParams) => Printout | Promise<Printout>} sheets
 */

/**
 * `chance.js`: how the game's dice and shuffles follow from the seed, for the check of an ended match.
 * @typedef {object} Chance
 * @property {((deck: any) => Follower) | null} follow `deck` is the record's. With none, the check says that it left the chance out.
 */

/**
 * Is given each event of a record in turn, with the draw that an event of chance reads. It throws at an event that cannot be.
 * @typedef {(type: string, data: any, draw: import("../check/scheme.js").Draw) => Drawn | undefined} Follower
 * @typedef {{ kind: "die" | "shuffle" | "deal" | "theft", due: unknown[], recorded: unknown[] }} Drawn What the seed gives, and what the event says.
 */

/**
 * For a game whose rounds are told once their moves are revealed: the recap is then the latest such round.
 * @typedef {object} Reveal
 * @property {string} opener The type of event that starts a round.
 * @property {(data: any) => number} roundIn The round's number, from that event.
 * @property {string} event The type of event that reveals.
 */

/**
 * @typedef {object} Options
 * @property {string[]} options Those that the prompt does not allow are drawn disabled.
 * @property {(option: string) => Content} draw
 * @property {string} layout A class: "answers" for buttons, "hand" for cards, or the game's own.
 */

/**
 * @typedef {Partial<Options> & Pick<Options, "draw"> & Wording} Question
 * @typedef {object} Wording
 * @property {string} title
 * @property {Content} [hint]
 * @property {boolean} [hintBelow] For a hint that changes with the choice, and would move the options.
 * @property {boolean} [showsHand] The options are the seat's own cards, so they are not drawn again.
 * @property {Content} [summary] Beside the button.
 * @property {string} [verb] On the button.
 */

/**
 * What is drawn from. `scores`, by seat, come at a live table, and `showHands` in the replay.
 * @typedef {{ match: Match, deck: any }} Position
 * @typedef {Position & { recap: Recap | null, scores: number[] | undefined, showHands: boolean | undefined }} View
 * @typedef {{ title: string, hint: string, controls?: Content, sheets: Content[] }} Printout
 * @typedef {Node | string | number | false | null | undefined | ContentList} Content What `h` takes as a child.
 * @typedef {Content[]} ContentList
 */

/**
 * The API's GameOnOffer, Match, Seat, Prompt, ReplayRound and Tournament, as far as games use them.
 * @typedef {{ id: string, min_seats: number, max_seats: number, options: any, default_options: any }} Offer
 * @typedef {{ seats: Seat[], you: number | null, state: any, options: any, prompt: Prompt | null }} Match
 * @typedef {{ seat: number, name: string | null, waiting: boolean }} Seat
 * @typedef {{ id: number, kind: string, options: string[], min: number, max: number }} Prompt
 * @typedef {{ round: number, lines: { seq: number, type: string, data: any, text: string | null }[] }} Recap
 * @typedef {{ options: any, entrant_count: number, table_size: number }} Tournament
 */

export {};
