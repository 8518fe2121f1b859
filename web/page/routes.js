// The address says what is on the screen, so that a reload and the Back button keep their meaning.
import { ask } from "./engine.js";
import { showHome } from "./home.js";
import { openMessage } from "./messages.js";
import { showSetup } from "./setup.js";
import { settings } from "./storage.js";
import { leaveTable, sitDown } from "./table.js";
import { dialog } from "./widgets.js";

/** @import {Facts} from "./protocol.js" */

/** @param {string} fragment */
export function noteAddress(fragment) {
  history.pushState(null, "", `#${fragment}`);
}

/**
 * A stored game is named by its id, since it may move on in another tab. Any other has to be in the address.
 * @param {Facts} facts
 */
export function noteGame({ id, link, is_stored, is_timed, is_shut_out }) {
  if (is_timed) settings.set(`timed ${id}`, true);
  history.replaceState(null, "", is_stored && !is_shut_out ? `#game=${id}` : link.slice(link.indexOf("#")));
}

export async function followAddress() {
  const [, kind, name] = /^#(new|game)=(\w+)$/.exec(location.hash) ?? [];
  dialog().close();
  leaveTable();
  try {
    if (kind === "new") showSetup(await ask("choose_game", { game: name }), name);
    else if (kind) sitDown(await ask("resume", { id: name, is_timed: await settings.has(`timed ${name}`) }));
    else if (location.hash) await openMessage(location.href, true);
    else await showHome();
  } catch (error) {
    await showHome();
    throw error;
  }
}

/** @param {string} fragment */
export function goTo(fragment) {
  noteAddress(fragment);
  return followAddress();
}

export const goHome = () => goTo("");
