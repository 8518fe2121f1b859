// Fits a board to its window. A map is larger than that: it follows the action, and can be dragged and zoomed.
import { element } from "./dom.js";
import { animate } from "./motion.js";

/** @import {Area, Board, Place} from "./script.js" */
/** @typedef {[x: number, y: number]} Point */
/** @typedef {{move: (point: Point, event: PointerEvent) => void, end: (point: Point | null, event: PointerEvent) => void}} Drag */

/** Pixels to a unit of the drawing, in which a cell is 100 wide. */
const MAP_SCALE = { least: 0.15, first: 0.4, most: 1 };
const ZOOM_STEP = 1.25;
/** The pixels that the rulers, the zoom buttons and the dice may cover. */
const COVERED = { left: 28, top: 28, right: 52, bottom: 56 };
/** A pointer that goes fewer pixels than this has tapped, and not dragged. */
const TAP_SLACK = 9;
/** @type {Record<string, Point>} */
const PANS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const camera = {
  /** @type {Area} */
  area: [0, 0, 1, 1],
  isMap: false,
  isOverview: false,
  /** Whether it has been fitted to something, and so need not follow what moves within that. */
  isFitted: false,
  scale: MAP_SCALE.first,
  /** The scale that the player has zoomed to, which the camera leaves only to fit something in. */
  chosenScale: MAP_SCALE.first,
  /** @type {Point} The point of the drawing in the middle of the window. */
  centre: [0, 0],
  /** @type {Place[]} What to keep in view if the window changes its shape. */
  subject: [],
  /** @type {(point: Point, event: PointerEvent) => void} */
  onTap: () => {},
  /** @type {(from: Point, event: PointerEvent) => Drag | undefined} For a board that does not scroll. */
  onDrag: () => undefined,
};

/** @type {(value: number, least: number, most: number) => number} */
const clamp = (value, least, most) => Math.max(least, Math.min(value, most));
const isWhole = () => !camera.isMap || camera.isOverview;

/** The scale in use, and where the board's corner lies in the window. */
function framing() {
  const { clientWidth, clientHeight } = element("window");
  const [left, top, width, height] = camera.area;
  const scale = isWhole() ? Math.min(clientWidth / width, clientHeight / height) : camera.scale;
  /** @type {(room: number, size: number, middle: number, slack: number) => number} */
  const offset = (room, size, middle, slack) =>
    size * scale <= room + 0.5
      ? (room - size * scale) / 2
      : clamp(room / 2 - middle * scale, room - size * scale - slack, 0);
  const x = offset(clientWidth, width, camera.centre[0] - left, COVERED.right / 2);
  const y = offset(clientHeight, height, camera.centre[1] - top, COVERED.bottom / 2);
  return { scale, x, y };
}

/** @returns {[HTMLElement, string][]} The board and its rulers, which stay at the window's edges. */
function transforms() {
  const { scale, x, y } = framing();
  /** @type {[string, string][]} */
  const all = [
    ["board", `translate(${Math.round(x)}px, ${Math.round(y)}px)`],
    ["rows", `translateX(${Math.max(0, -Math.round(x)) / scale}px)`],
    ["columns", `translateY(${Math.max(0, -Math.round(y)) / scale}px)`],
  ];
  return all.slice(0, camera.isMap ? 3 : 1).map(([id, transform]) => [element(id), transform]);
}

/** @type {(x: number, y: number) => Point} From the window's pixels to the drawing's units. */
function pointAt(x, y) {
  const frame = framing();
  return [camera.area[0] + (x - frame.x) / frame.scale, camera.area[1] + (y - frame.y) / frame.scale];
}

function frameBoard() {
  const { clientWidth, clientHeight } = element("window");
  if (clientWidth === 0 || clientHeight === 0) return;
  // All is measured before anything is changed, or the browser would lay the board out again for each measure.
  const [{ scale }, moves] = [framing(), transforms()];
  const centre = pointAt(clientWidth / 2, clientHeight / 2);
  element("board").style.width = `${camera.area[2] * scale}px`;
  element("board").style.height = `${camera.area[3] * scale}px`;
  for (const [node, transform] of moves) node.style.transform = transform;
  element("overview").setAttribute("aria-pressed", String(camera.isOverview));
  // A drag that has run into an edge must not have to come all the way back.
  if (!isWhole()) camera.centre = centre;
}

/**
 * Aims at these places, unless they are well within view. If they do not all fit, the last ones count.
 * @param {Place[]} subject
 */
function aim(subject) {
  if (subject.length === 0 || !camera.isMap || camera.isFitted) return;
  camera.subject = subject;
  const { clientWidth, clientHeight } = element("window");
  const sizes = [clientWidth, clientHeight];
  const before = [COVERED.left, COVERED.top];
  const after = [COVERED.right, COVERED.bottom];
  for (const axis of /** @type {const} */ ([0, 1])) {
    const first = camera.centre[axis] + (before[axis] - sizes[axis] / 2) / camera.scale + 70;
    const last = camera.centre[axis] + (sizes[axis] / 2 - after[axis]) / camera.scale - 70;
    const goal = subject[subject.length - 1][axis];
    const near = subject.map((place) => place[axis]).filter((at) => Math.abs(at - goal) <= last - first);
    const least = Math.min(goal, ...near);
    const most = Math.max(goal, ...near);
    if (least < first || most > last) camera.centre[axis] += (least + most - first - last) / 2;
  }
}

/** @param {Place[]} subject */
export function lookAt(subject) {
  aim(subject);
  frameBoard();
}

/**
 * Shows all of these places, from as near as the player's own zoom allows. With none, it goes back to that zoom.
 * @param {Place[]} subject
 */
export function fitInView(subject) {
  camera.isFitted = !isWhole() && subject.length > 0;
  if (isWhole()) return;
  const { clientWidth, clientHeight } = element("window");
  const room = [clientWidth - COVERED.left - COVERED.right, clientHeight - COVERED.top];
  const spans = /** @type {const} */ ([0, 1]).map((axis) => {
    const all = subject.map((place) => place[axis]);
    return { least: Math.min(...all) - 50, most: Math.max(...all) + 50 };
  });
  camera.scale = camera.chosenScale;
  if (camera.isFitted) {
    const fitting = Math.min(...spans.map(({ least, most }, axis) => room[axis] / (most - least)));
    camera.scale = clamp(fitting, MAP_SCALE.least, camera.chosenScale);
    const [x, y] = spans.map(({ least, most }) => (least + most) / 2);
    camera.centre = [
      x + (COVERED.right - COVERED.left) / 2 / camera.scale,
      y - COVERED.top / 2 / camera.scale,
    ];
    camera.subject = [];
  }
  frameBoard();
}

/**
 * As `lookAt`, in a glide that keeps the pace of the other animations.
 * @param {Place[]} subject
 */
export async function follow(subject) {
  const before = transforms();
  lookAt(subject);
  const after = transforms();
  if (before[0][1] === after[0][1]) return;
  await Promise.all(
    after.map(([node, transform], n) => animate(node, [{ transform: before[n][1] }, { transform }], 380)),
  );
}

/** @type {(right: number, down: number) => void} */
function pan(right, down) {
  if (isWhole()) return;
  camera.centre = [camera.centre[0] + right / camera.scale, camera.centre[1] + down / camera.scale];
  camera.isFitted = false;
  camera.subject = [];
  frameBoard();
}

/** @type {(factor: number, fixed?: Point) => void} */
function zoom(factor, fixed = camera.centre) {
  const scale = camera.isOverview
    ? camera.scale
    : clamp(camera.scale * factor, MAP_SCALE.least, MAP_SCALE.most);
  if (camera.isOverview && factor < 1) return;
  const share = camera.isOverview ? 0 : camera.scale / scale;
  /** @type {(axis: 0 | 1) => number} */
  const moved = (axis) => fixed[axis] + (camera.centre[axis] - fixed[axis]) * share;
  Object.assign(camera, {
    scale,
    chosenScale: scale,
    isFitted: false,
    centre: [moved(0), moved(1)],
    isOverview: false,
  });
  frameBoard();
}

function toggleOverview() {
  camera.isOverview = !camera.isOverview;
  frameBoard();
}

/** @param {{clientX: number, clientY: number}} event */
function pointOf({ clientX, clientY }) {
  const { left, top } = element("window").getBoundingClientRect();
  return pointAt(clientX - left, clientY - top);
}

function listenToPointers() {
  const view = element("window");
  /** @type {Map<number, PointerEvent>} */
  const pointers = new Map();
  /** @type {PointerEvent | null} The press that may still be a tap. */
  let press = null;
  /** @type {Drag | undefined} */
  let drag;
  /** @type {(point: Point | null, event: PointerEvent) => void} */
  function endDrag(point, event) {
    drag?.end(point, event);
    drag = undefined;
  }
  /** @type {(one: PointerEvent, other: PointerEvent) => number} */
  const gap = (one, other) => Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY);

  view.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    endDrag(null, event);
    if (event.isPrimary) pointers.clear();
    pointers.set(event.pointerId, event);
    press = pointers.size === 1 ? event : null;
  });
  addEventListener("pointermove", (event) => {
    const previous = pointers.get(event.pointerId);
    if (!previous || (press && gap(press, event) < TAP_SLACK)) return;
    if (press && !camera.isMap) drag = camera.onDrag(pointOf(press), press);
    press = null;
    if (!camera.isMap) return drag?.move(pointOf(event), event);
    pointers.set(event.pointerId, event);
    const other = [...pointers.values()].find((pointer) => pointer !== event);
    if (other) zoom(gap(event, other) / Math.max(1, gap(previous, other)), pointOf(other));
    else pan(previous.clientX - event.clientX, previous.clientY - event.clientY);
  });
  addEventListener("pointercancel", (event) => {
    pointers.delete(event.pointerId);
    endDrag(null, event);
  });
  addEventListener("pointerup", (event) => {
    const start = pointers.delete(event.pointerId) ? press : null;
    endDrag(pointOf(event), event);
    if (!start) return;
    if (camera.isOverview) return zoom(1, pointOf(event));
    camera.onTap(pointOf(start), start);
  });
  view.addEventListener(
    "wheel",
    (event) => {
      if (!camera.isMap) return;
      event.preventDefault();
      if (event.ctrlKey) zoom(ZOOM_STEP ** -clamp(event.deltaY / 30, -1, 1), pointOf(event));
      else pan(event.deltaX, event.deltaY);
    },
    { passive: false },
  );
}

/**
 * Moves a map by a key, and tells whether the key was one of its own.
 * @param {KeyboardEvent} event
 * @param {boolean} hasArrows Whether the arrows scroll without Shift too.
 */
export function steerMap({ key, shiftKey }, hasArrows) {
  if (!camera.isMap) return false;
  if (key in PANS && (shiftKey || hasArrows)) pan(PANS[key][0] * 120, PANS[key][1] * 120);
  else if (key === "+" || key === "=") zoom(ZOOM_STEP);
  else if (key === "-") zoom(1 / ZOOM_STEP);
  else if (key === "0") toggleOverview();
  else return false;
  return true;
}

/** @param {Board} board */
export function pointCameraAt({ area, isMap }) {
  Object.assign(camera, {
    area,
    isMap,
    isOverview: false,
    isFitted: false,
    subject: [],
    centre: [area[0], area[1]],
  });
  camera.scale = camera.chosenScale;
  element("zoom").hidden = !isMap;
  element("window").classList.toggle("map", isMap);
  frameBoard();
}

/** @param {Partial<Pick<typeof camera, "onTap" | "onDrag">>} listeners */
export function setUpCamera(listeners = {}) {
  Object.assign(camera, listeners);
  listenToPointers();
  element("nearer").addEventListener("click", () => zoom(ZOOM_STEP));
  element("farther").addEventListener("click", () => zoom(1 / ZOOM_STEP));
  element("overview").addEventListener("click", toggleOverview);
  new ResizeObserver(() => {
    frameBoard();
    lookAt(camera.subject);
  }).observe(element("window"));
}
