// The address says what is on the screen, so that a reload and the Back button keep their meaning.
import { pushAddress, replaceAddress } from "./back.js";
import { dialog } from "./widgets.js";

/** @typedef {(value: string) => Promise<unknown> | void} Route */

/** @type {Map<string, Route>} */
const routes = new Map();
/** @type {(() => void)[]} */
const leavers = [];

/**
 * Has `#name=value` show a screen. The route "home" is for no fragment, and "message" for any other.
 * @type {(name: string, show: Route) => void}
 */
export function addRoute(name, show) {
  routes.set(name, show);
}

/** @param {() => void} leave Called before any route is followed. */
export function onLeaving(leave) {
  leavers.push(leave);
}

export async function followAddress() {
  const [, name, value = ""] = /^#(\w+)=(.*)$/.exec(location.hash) ?? [];
  const route = routes.get(name) ?? routes.get(location.hash ? "message" : "home");
  dialog().close();
  leavers.forEach((leave) => leave());
  try {
    await route?.(value);
  } catch (error) {
    await routes.get("home")?.("");
    throw error;
  }
}

/** @param {string} fragment */
export function goTo(fragment) {
  pushAddress(fragment);
  return followAddress();
}

export const goHome = () => goTo("");

/** Leaves no trace of the address in the bar, or for the Back button. */
export function showHomeInstead() {
  replaceAddress("");
  return followAddress();
}
