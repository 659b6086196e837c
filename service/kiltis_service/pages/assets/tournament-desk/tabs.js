// The desk: what a tournament's page holds for its hosts and referees.

import { recoveryReminder } from "../account/recovery.js";
import { auditLog } from "../tournament/audit.js";
import { standingsPanel } from "../tournament/standings.js";
import { peoplePanel } from "./people.js";
import { roundPanel } from "./round.js";
import { setupPanel } from "./setup.js";

export const DESK_TABS = { round: roundPanel, people: peoplePanel, standings: standingsPanel, log: auditLog, setup: setupPanel };

let reminder = null;

export function hostsReminder() {
  return (reminder ??= recoveryReminder());
}
