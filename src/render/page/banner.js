// The result of a game, with its tune. It stands beside the board, and hides nothing of the last position.
import { element, make, setChildren } from "./dom.js";
import { sounds } from "./sound.js";

/** @import {Ending} from "./script.js" */

/** @param {Ending | null} ending With none, the banner goes. */
export function showBanner(ending) {
  const banner = element("banner");
  const isNew = banner.hidden;
  banner.hidden = !ending;
  if (!ending || !isNew) return;
  const { headline, reason, won } = ending;
  const verdict = won === null ? "" : won ? "Victory" : "Defeat";
  banner.className = verdict.toLowerCase();
  setChildren(banner, [
    verdict && make("p", { id: "verdict" }, verdict),
    make("h2", { id: "headline" }, headline),
    make("p", { id: "reason" }, `${reason}.`),
  ]);
  banner.parentElement?.scrollTo(0, 0);
  sounds[won === null ? "draw" : won ? "win" : "lose"]();
}
