// The desk: what a tournament's page holds for its hosts and referees.

import { recoveryReminder } from "../account/recovery.js";
import { auditLog } from "../tournament/audit.js";
import { standingsPanel } from "../tournament/standings.js";
import { peoplePanel } from "./people.js";
import { roundPanel } from "./round.js";
import { unsavedEntries } from "./scores.js";
import { setupPanel } from "./setup.js";

const PANELS = { round: roundPanel, people: peoplePanel, standings: standingsPanel, log: auditLog, setup: setupPanel };

export const DESK_TABS = Object.fromEntries(Object.entries(PANELS).map(([name, panel]) => [name, (live) => [unsavedEntries(live), panel(live)]]));

let reminder = null;

export function hostsReminder() {
  return (reminder ??= recoveryReminder());
}
