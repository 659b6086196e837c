// Where a visitor lands on a tournament's page, and what each tab needs fetched.

/** @typedef {{ status: string, rounds: { status: string, final: boolean }[], you: { role: string | null, entrant: string | null } }} View */
/** @typedef {{ number?: number } | null} Invite */

/**
 * For one who holds no office.
 * @param {View} view
 * @param {Invite} invite
 */
export function landingTab({ status, you }, invite) {
  return you.entrant || invite || status === "open" ? "you" : "tables";
}

/**
 * @param {string} tab
 * @param {View} view
 * @param {Invite} invite
 */
export function needsOf(tab, { rounds, you }, invite) {
  // The desk's round tab speaks of the standings only between rounds, and of who is next in line for a final.
  const latest = rounds.at(-1);
  const atDesk = Boolean(you.role) && (tab === "round" ? latest?.status !== "playing" || latest.final : !["log", "setup"].includes(tab));
  return { everyone: ["tables", "log"].includes(tab), standings: tab === "standings" || atDesk, audit: tab === "log", invited: invite?.number };
}
