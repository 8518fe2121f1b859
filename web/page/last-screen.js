// Where the app within a chat starts, and what Back does there.
//
// Delta Chat on Android closes an app on Back, whatever its history holds, and tells it nothing. So the app starts where
// it was left. A messenger that does go back through the history must find the list of games behind every other screen.
import { element } from "../../src/render/page/dom.js";
import { pushAddress, replaceAddress } from "./back.js";
import { onLeague } from "./league.js";
import { onLeaving } from "./routes.js";
import { onFacts } from "./table.js";

const LAST_SCREEN = "last screen";

/** @param {(storage: Storage) => string | null | void} use A messenger that lets nothing be stored throws. */
function inLocalStorage(use) {
  try {
    return use(localStorage) ?? "";
  } catch {
    return "";
  }
}

/** @param {string} route */
const noteScreen = (route) => inLocalStorage((storage) => storage.setItem(LAST_SCREEN, route));

const isReload = () =>
  performance.getEntriesByType("navigation").some((entry) => Reflect.get(entry, "type") !== "navigate");

/** Sets the address, which must not have been followed yet. A line in the chat leads to its own game. */
export function startAtLastScreen() {
  const route = location.hash.slice(1) || inLocalStorage((storage) => storage.getItem(LAST_SCREEN));
  if (route && !isReload()) {
    replaceAddress("");
    pushAddress(route);
  }
  onLeaving(() => noteScreen(""));
  onFacts(({ id, is_stored }) => noteScreen(is_stored ? `game=${id}` : ""));
  onLeague((id) => element("league").hidden || noteScreen(`league=${id}`));
}
