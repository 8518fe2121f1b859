// The address of the game on the table. It holds the game itself, so that "Open in browser" leads somewhere.
import { replaceAddress } from "./back.js";
import { ask, isRefusal } from "./engine.js";
import { addRoute } from "./routes.js";
import { settings, tabNotes } from "./storage.js";
import { onFacts, sitDown } from "./table.js";

/** @param {string} id */
export async function resumeGame(id) {
  sitDown(await ask("resume", { id, is_timed: await settings.has(`timed ${id}`) }));
}

/**
 * An address that this tab wrote stands for the stored game, which may have moved on in another tab.
 * Tells whether the address is such a one, and the game is still there.
 */
export async function resumeOwnAddress() {
  const id = tabNotes.nameOf(location.hash);
  try {
    if (id) await resumeGame(id);
    return id !== undefined;
  } catch (error) {
    if (isRefusal(error, "no-log")) return false;
    throw error;
  }
}

onFacts(({ id, text, is_stored, is_timed }) => {
  if (is_timed) settings.set(`timed ${id}`, true);
  // A game against the clock is of no use in another browser, and its messages do not say that it is timed.
  replaceAddress(is_timed ? `game=${id}` : text);
  if (is_stored) tabNotes.set(id, location.hash);
});

addRoute("game", resumeGame);
