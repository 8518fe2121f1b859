// One game on the screen: gives the engine each tap and key, and shows what it answers.
import { cut, playSequence } from "../../src/render/page/actions.js";
import { showBanner } from "../../src/render/page/banner.js";
import { lookAt, setUpCamera } from "../../src/render/page/camera.js";
import { element } from "../../src/render/page/dom.js";
import { setUpReplay } from "../../src/render/page/replay.js";
import { developed } from "../../src/render/page/script.js";
import { addProps, describe, setBoard, show } from "../../src/render/page/stage.js";
import { askToPersist } from "./backup.js";
import { showActions } from "./buttons.js";
import { ask } from "./engine.js";
import { cellAt, clearHighlights, placesNamed, showHighlights } from "./highlights.js";
import { closeHistory, isInHistory, setHistory } from "./history.js";
import { onTableKey } from "./keys.js";
import { openMenu, openRules } from "./menu.js";
import { showClock, showNotes } from "./notes.js";
import { goHome, noteGame } from "./routes.js";
import { dialog, showScreen } from "./widgets.js";

/** @import {Line, Scene} from "../../src/render/page/script.js" */
/** @import {Facts, Input, Press, Scenery, Screen, Table} from "./protocol.js" */

const TICK = 100;
/** The engine measures a pointer in about the size of a letter. */
const PIXELS_A_LETTER = 16;
/** A screen reader may send a click after its tap, or in place of one. */
const ECHO_OF_TAP = 500;

export const table = {
  /** @type {Screen | null} Null away from the table. */
  screen: null,
  /** @type {Facts | null} */
  facts: null,
  /** @type {Scene} */
  scene: developed([]),
  /** @type {Line[]} */
  legend: [],
  outline: "",
  isAnimating: false,
  /** How many requests are under way that will change the screen. */
  awaited: 0,
  isKeyHeld: false,
  tappedAt: -Infinity,
  tickTimer: 0,
};

const otherTabs = new BroadcastChannel("pbm");

const isInSight = () => table.screen !== null && !dialog().open && !document.hidden && !isInHistory();

/** @type {(event: MouseEvent | KeyboardEvent) => Press} */
export function pressOf(event) {
  const at = event.timeStamp;
  if (event instanceof KeyboardEvent) return { at, held: event.repeat };
  if (event.type === "click" && event.detail === 0) return { at, held: table.isKeyHeld };
  const [x, y] = [event.clientX, event.clientY].map((pixels) => Math.round(pixels / PIXELS_A_LETTER));
  return { at, held: false, point: [x, y] };
}

/** @type {(screen: Screen, at: number) => void} */
function reportShown({ serial }, at) {
  if (isInSight()) ask("shown", { serial, at });
}

/** @param {Screen} screen */
function reportOncePainted(screen) {
  requestAnimationFrame(() => {
    if (screen !== table.screen) return;
    reportShown(screen, performance.now());
    element("stage").ariaBusy = String(table.awaited > 0 || table.isAnimating);
  });
}

/** @param {Scenery} scenery */
export function setScenery({ board, props, legend }) {
  cut();
  table.isAnimating = false;
  if (board) setBoard(board);
  addProps(props);
  table.outline = board?.outline ?? table.outline;
  table.legend = legend;
}

/** @param {Screen["ending"]} ending */
function bannerOf(ending) {
  if (!ending) return null;
  const [headline, ...reason] = ending.text.split(": ");
  const won = { won: true, lost: false, drawn: null, over: null }[ending.verdict];
  return { headline, reason: reason.join(": ").replace(/^./, (letter) => letter.toUpperCase()), won };
}

/**
 * Shows the board as it stands, once nothing moves any more.
 * @param {Screen} screen
 */
function rest(screen) {
  cut();
  table.isAnimating = false;
  show(table.scene);
  describe(table.scene);
  showHighlights(screen, table.scene, table.outline);
  showBanner(bannerOf(screen.ending));
  reportOncePainted(screen);
  clearTimeout(table.tickTimer);
  if (screen.clock?.running) table.tickTimer = setTimeout(tick, TICK);
}

/** @param {Facts} facts */
function takeFacts(facts) {
  table.facts = facts;
  noteGame(facts);
  if (facts.has_key) askToPersist();
  otherTabs.postMessage("look");
}

/** @param {Table} reply */
export async function showTable({ screen, facts, still, clip, has_task, ...scenery }) {
  const previous = table.screen;
  if (has_task) runTask();
  setScenery(scenery);
  if (facts) takeFacts(facts);
  if (!table.facts || element("table").hidden || isInHistory()) return;
  Object.assign(table, { screen, scene: developed([still]) });
  element("table").dataset.activity = screen.activity;
  element("table").dataset.controls = screen.controls;
  document.title = `${screen.title}: ${screen.status}`;
  showNotes(screen, table.facts);
  showActions(screen, table.facts);
  const needsAim = scenery.board !== null || screen.focus !== previous?.focus || clip !== null;
  if (scenery.board) lookAt(placesNamed(screen.focus));
  if (clip && !document.hidden) {
    clearHighlights();
    table.isAnimating = true;
    // A preview's words are up already, but a new position is in sight only when it has been reached.
    if (!facts) reportOncePainted(screen);
    if (!(await playSequence(clip, developed([clip.opening])))) return;
  }
  rest(screen);
  if (needsAim) lookAt(placesNamed(screen.focus));
}

/** @param {Promise<Table | null>} request */
async function showWhenAnswered(request) {
  table.awaited += 1;
  element("stage").ariaBusy = "true";
  try {
    const reply = await request.finally(() => (table.awaited -= 1));
    if (reply) return showTable(reply);
    if (table.screen && !table.isAnimating) reportOncePainted(table.screen);
  } catch (error) {
    // The cause may be a turn that another tab has played.
    await showTable((await ask("catch_up", {})) ?? (await ask("look", {})));
    throw error;
  }
}

export const lookAgain = () => showWhenAnswered(ask("look", {}));
const runTask = () => showWhenAnswered(ask("run_task", {}));
/** Another tab may have played, or opened a reply. */
export const catchUp = () => table.screen && showWhenAnswered(ask("catch_up", {}));

async function tick() {
  const screen = table.screen;
  const { clock, has_task } = await ask("tick", { at: performance.now() });
  if (has_task) return runTask();
  if (screen !== table.screen) return;
  showClock(clock);
  if (clock?.running) table.tickTimer = setTimeout(tick, TICK);
}

/** @type {(input: Input, press: Press) => Promise<void> | undefined} */
export function give(input, press) {
  if (!table.screen || isInHistory()) return;
  // Nobody has to wait for an animation.
  if (table.isAnimating) {
    rest(table.screen);
    reportShown(table.screen, press.at);
  }
  element("table").classList.toggle("by-keyboard", !press.point);
  return showWhenAnswered(ask("input", { input, press }));
}

/** @param {Table} reply */
export function sitDown(reply) {
  leaveTable();
  showScreen("table", reply.screen.title);
  element("window").focus({ preventScroll: true });
  showTable(reply);
}

export function leaveTable() {
  setHistory(false);
  showBanner(null);
  clearTimeout(table.tickTimer);
  element("table").hidden = true;
  element("stage").ariaBusy = "true";
  Object.assign(table, { screen: null, facts: null, isAnimating: false });
}

function onSightChanged() {
  if (!table.screen || isInHistory()) return;
  if (isInSight()) lookAgain();
  else ask("hidden", {});
}

/** @type {(point: [number, number], event: PointerEvent) => void} */
function onTap(point, event) {
  const cell = cellAt(point);
  table.tappedAt = event.timeStamp;
  if (cell) give({ cell }, pressOf(event));
}

export function setUpTable() {
  setUpCamera(onTap);
  setUpReplay();
  setHistory(false);
  element("choices").addEventListener("click", (event) => {
    const cell = /** @type {Element} */ (event.target).closest("[data-cell]")?.getAttribute("data-cell");
    if (cell && event.detail === 0 && event.timeStamp - table.tappedAt > ECHO_OF_TAP)
      give({ cell }, pressOf(event));
  });
  element("leave").addEventListener("click", () => (isInHistory() ? closeHistory() : goHome()));
  element("more").addEventListener(
    "click",
    () => table.screen && table.facts && openMenu(table.screen, table.facts),
  );
  element("help").addEventListener("click", () => {
    if (table.screen && table.facts)
      openRules(table.facts.game, table.screen.title, table.facts.brief, table.legend);
  });
  for (const type of /** @type {const} */ (["keydown", "keyup"])) {
    document.addEventListener(type, (event) => (table.isKeyHeld = event.repeat), { capture: true });
  }
  document.addEventListener("keydown", onTableKey);
  for (const type of ["open", "close"]) dialog().addEventListener(type, onSightChanged);
  document.addEventListener("visibilitychange", onSightChanged);
}

/** @param {() => unknown} listener Called when another tab may have changed a game. */
export function watchOtherTabs(listener) {
  otherTabs.addEventListener("message", listener);
  // A tab that the browser has frozen hears nothing.
  document.addEventListener("visibilitychange", () => document.hidden || listener());
}
