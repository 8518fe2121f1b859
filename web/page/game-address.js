// The address of the game on the table. It holds the game itself, so that "Open in browser" leads somewhere.
import { pushAddress, replaceAddress } from "./back.js";
import { ask, isRefusal } from "./engine.js";
import { addRoute, showHomeInstead } from "./routes.js";
import { settings, tabNotes } from "./storage.js";
import { onFacts, sitDown } from "./table.js";
import { tellOtherTabs } from "./tabs.js";
import { toast } from "./widgets.js";

/** @param {string} id */
export async function resumeGame(id) {
  sitDown(await ask("resume", { id, is_timed: await settings.has(`timed ${id}`) }));
}

/**
 * An address that this tab wrote stands for the stored game, which may have moved on in another tab. Back or a reload
 * leads there, and neither means to bring back a game that was put away. Tells whether it has dealt with the address.
 */
export async function resumeOwnAddress() {
  const id = tabNotes.get(location.hash);
  if (id === null) return false;
  if (await ask("is_put_away", { id })) {
    await showHomeInstead();
    toast('You have put that game away. It is under "Games put away".');
    return true;
  }
  try {
    await resumeGame(id);
    return true;
  } catch (error) {
    if (isRefusal(error, "no-log")) return false;
    throw error;
  }
}

export async function putGameAway() {
  await ask("forget", {});
  tellOtherTabs();
  await showHomeInstead();
}

onFacts(({ id, text, is_stored, is_timed }) => {
  if (is_timed) settings.set(`timed ${id}`, true);
  // From a rematch, Back leads to the game before it.
  const followsAnother = (tabNotes.get(location.hash) ?? id) !== id;
  // A game against the clock is of no use in another browser, and its messages do not say that it is timed.
  (followsAnother ? pushAddress : replaceAddress)(is_timed ? `game=${id}` : text);
  if (is_stored) tabNotes.set(location.hash, id);
});

addRoute("game", resumeGame);
