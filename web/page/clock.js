// The time that is left for a turn of the timed game.
import { element } from "../../src/render/page/dom.js";

/** @import {ClockFace} from "./protocol.js" */

/** @param {ClockFace | null} clock */
export function showClock(clock) {
  element("clock").hidden = !clock;
  if (!clock) return;
  element("sand").style.transform = `scaleX(${clock.left})`;
  element("sand").classList.toggle("low", clock.left < 0.3);
}
