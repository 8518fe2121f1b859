// Taps and drags on the board, as inputs.
import { setUpCamera } from "../../src/render/page/camera.js";
import { element } from "../../src/render/page/dom.js";
import { places } from "../../src/render/page/stage.js";
import { cellAt, placesNamed } from "./highlights.js";
import { give, isBoardLent, shownGame } from "./table.js";

/** @import {Drag, Point} from "../../src/render/page/camera.js" */
/** @import {Screen} from "./protocol.js" */
/** @typedef {(from: Point, event: PointerEvent, screen: Screen) => Drag | undefined} Dragger */

/** A screen reader may send a click after its tap, or in place of one. */
const ECHO_OF_TAP = 500;
/** In degrees: how far a ring follows a finger, how far a barred one gives, and how far it takes to turn it. */
const RING_PLAY = { free: 22, barred: 3, enough: 10 };
/** A finger must be this near a column's middle to bring the marker, so that a tremor is no turning back. */
const COLUMN_GRIP = 38;
let tappedAt = -Infinity;

/** @type {(point: Point, event: PointerEvent) => void} */
function onTap(point, event) {
  const cell = cellAt(point);
  tappedAt = event.timeStamp;
  if (cell) give({ cell }, event);
}

/** @type {Dragger} A drag is a tap at each of its ends. */
function dragPiece(from, start, { chosen }) {
  const cell = cellAt(from);
  // A second tap would put the piece down again.
  if (cell !== chosen.at(-1)) onTap(from, start);
  return { move() {}, end: (to, event) => to && cellAt(to) !== cell && onTap(to, event) };
}

/** @type {Dragger} */
function dragRing(from, start, { cursor, barred }) {
  const cell = cellAt(from);
  if (!cell || !cursor) return;
  const ring = placesNamed(cell)[0][3];
  const isOnRing = (/** @type {string | null} */ other) => placesNamed(other)[0]?.[3] === ring;
  /** @param {Point} to Clockwise from where the finger came down. */
  const degrees = ([x, y]) =>
    (Math.atan2(from[0] * y - from[1] * x, from[0] * x + from[1] * y) * 180) / Math.PI;
  /** @param {string} rotate */
  function swivel(rotate) {
    const riders = [...element("pieces").children].filter((piece) => isOnRing(piece.getAttribute("data-at")));
    for (const node of [element(`ring${ring}`), ...riders])
      /** @type {SVGElement} */ (node).style.rotate = rotate;
  }
  onTap(from, start);
  return {
    move(to) {
      const angle = degrees(to);
      const isBarred = barred !== null && isOnRing(barred.top) && barred.clockwise === angle > 0;
      const play = isBarred ? RING_PLAY.barred : RING_PLAY.free;
      swivel(`${Math.max(-play, Math.min(angle, play))}deg`);
    },
    end(to, event) {
      swivel("");
      const angle = to ? degrees(to) : 0;
      if (Math.abs(angle) >= RING_PLAY.enough) give({ arrow: angle > 0 ? "right" : "left" }, event);
    },
  };
}

/** @type {Dragger} The marker follows the finger, at whatever height that is. */
function dragMarker() {
  /** @type {string | null} */
  let reached = null;
  return {
    move([x], event) {
      const cell = places.find((place) => place[4] && Math.abs(place[0] - x) < COLUMN_GRIP)?.[4];
      if (cell && cell !== reached) give({ cell }, event);
      reached = cell ?? reached;
    },
    end() {},
  };
}

setUpCamera({
  onTap,
  onDrag(from, event) {
    const screen = shownGame()?.screen;
    if (!screen || isBoardLent()) return;
    const draggers = { cursor: dragPiece, march: dragPiece, dial: dragRing, slider: dragMarker };
    return draggers[screen.controls](from, event, screen);
  },
});

element("choices").addEventListener("click", (event) => {
  const cell = /** @type {Element} */ (event.target).closest("[data-cell]")?.getAttribute("data-cell");
  if (cell && event.detail === 0 && event.timeStamp - tappedAt > ECHO_OF_TAP) give({ cell }, event);
});
