// Compiles only if the generated types narrow as a client author needs. Each expected error must really occur.
import type { components, paths } from "./kiltis.js";

type Schemas = components["schemas"];

export function tell(event: Schemas["MatchEvent"]): string {
  // @ts-expect-error Not every event has a value.
  event.data.value;
  switch (event.type) {
    case "dice_rolled": {
      const reason: "work" | "dronk" = event.data.reason;
      // @ts-expect-error A roll has no prompt.
      event.data.prompt;
      return reason + event.data.value.toFixed();
    }
    case "prompt_opened":
      // @ts-expect-error A spectator's prompt is null.
      event.data.prompt.options;
      return event.data.prompt?.options.join() ?? "";
    case "move_made":
      // @ts-expect-error Choices may be secret.
      event.data.choices.length;
      return event.data.by;
    case "cards_revealed":
      return event.data.plays.flatMap((play) => play.cards).join();
    // @ts-expect-error There is no such event.
    case "dice_eaten":
    default:
      return event.type;
  }
}

export function progress({ state }: Schemas["Match"]): number {
  return state === null ? 0 : "turn" in state ? state.turn : state.round;
}

type Page = paths["/v1/matches/{match_id}/events"]["get"]["responses"][200]["content"]["application/json"];
export const tellAll = (page: Page): string[] => page.events.map(tell);

export const gameOf = (event: Schemas["TournamentEvent"]): string | null =>
  event.type === "tournament_created" ? event.data.game : null;

export const fewestFields: Schemas["NewMatch"] = { game: "insinooriksi", seats: 2 };
export const oneOption: Schemas["NewMatch"] = { game: "fuksimatrikkeli", seats: 2, options: { deck_end: "vote" } };
export const move: Schemas["Command"] = { type: "move", prompt: 1, choices: ["work"] };
// @ts-expect-error A move needs its choices.
export const halfAMove: Schemas["Command"] = { type: "move", prompt: 1 };
export const stale: Schemas["ErrorCode"] = "stale_prompt";
// @ts-expect-error There is no such code.
export const misspelled: Schemas["ErrorCode"] = "stale_promt";

export function hear(notice: Schemas["Notice"] | Schemas["PromptNotice"]): string {
  // @ts-expect-error A prompt has no id to resume from.
  notice.id;
  switch (notice.type) {
    case "prompt.opened":
      return notice.data.match + notice.data.prompt.options.join();
    case "match.invited":
      // @ts-expect-error Only a prompt's notice has a prompt.
      notice.data.prompt;
      return notice.id + notice.data.players?.join();
    // @ts-expect-error There is no such notice.
    case "match.eaten":
    default:
      return notice.type;
  }
}

type Feed = paths["/v1/feed"]["get"];
export const onward = (page: Feed["responses"][200]["content"]["application/json"]): Feed["parameters"]["query"] => ({
  scope: "public",
  types: "match.ended",
  after: page.cursor,
});

export const freed = (event: Schemas["MatchEvent"]): number | null =>
  event.type === "unseated" || event.type === "invitation_declined" ? event.data.seat : null;

export const invitation: Schemas["NewMatch"] = { game: "insinooriksi", seats: 2, invite: ["p_1"] };
export const unseat: Schemas["Command"] = { type: "unseat", seat: 1 };
export const hook: Schemas["NewWebhook"] = { url: "https://example.org/kiltis", types: ["match.ended"] };
export const resend: Schemas["Resend"] = {};
export const reader: Schemas["NewToken"] = { name: "Announcer", scope: "read" };
// @ts-expect-error There is no such scope.
export const writer: Schemas["NewToken"] = { name: "Announcer", scope: "write" };
