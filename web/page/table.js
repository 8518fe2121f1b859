// One game on the screen: gives the engine each input, and shows what it answers.
// What stands round the board is drawn by the modules that listen here.
import { cut, playSequence } from "../../src/render/page/actions.js";
import { showBanner } from "../../src/render/page/banner.js";
import { fitInView, lookAt } from "../../src/render/page/camera.js";
import { element } from "../../src/render/page/dom.js";
import { showSitters } from "../../src/render/page/players.js";
import { developed } from "../../src/render/page/script.js";
import { addProps, describe, setBoard, show } from "../../src/render/page/stage.js";
import { addCover, noteCover } from "./back.js";
import { showClock } from "./clock.js";
import { ask } from "./engine.js";
import { clearHighlights, placesNamed, showHighlights } from "./highlights.js";
import { pressOf } from "./press.js";
import { onLeaving } from "./routes.js";
import { tellOtherTabs, watchOtherTabs } from "./tabs.js";
import { dialog, showScreen } from "./widgets.js";

/** @import {Line, Scene} from "../../src/render/page/script.js" */
/** @import {Facts, Input, Scenery, Screen, Showing} from "./protocol.js" */
/** @typedef {Readonly<{screen: Screen, facts: Facts, scene: Scene}>} Shown */

const TICK = 100;

/** All that changes at the table. Other modules read it through `shownGame`, and change it through the engine. */
const table = {
  /** @type {Shown | null} Null away from the table. */
  shown: null,
  /** @type {Facts | null} They may be newer than what is shown, while the board is lent. */
  facts: null,
  /** @type {string[]} The list of moves. */
  turns: [],
  /** @type {Line[]} */
  legend: [],
  outline: "",
  /** @type {(() => void) | null} While the board shows something else: how to put that away. */
  borrower: null,
  isAnimating: false,
  /** Whether a new position is being played out, with the words that are for meanwhile. */
  isInterlude: false,
  /** The cells that the map was last fitted to. */
  reach: "",
  /** How many requests are under way that will change the screen. */
  awaited: 0,
  tickTimer: 0,
};

const listeners = {
  /** @type {((screen: Screen, facts: Facts) => void)[]} */
  screen: [],
  /** @type {((facts: Facts) => void)[]} */
  facts: [],
};

/** @param {typeof listeners.screen[0]} draw Called for each screen of the game. */
export const onScreen = (draw) => listeners.screen.push(draw);
/** @param {typeof listeners.facts[0]} listener Called when a game is opened, and whenever it moves on. */
export const onFacts = (listener) => listeners.facts.push(listener);

export const shownGame = () => table.shown;
export const turnsPlayed = () => table.turns;
export const boardLegend = () => table.legend;
export const isBoardLent = () => table.borrower !== null;

const isInSight = () => table.shown !== null && !dialog().open && !document.hidden && !isBoardLent();

/** @type {(screen: Screen, at: number) => void} */
function reportShown({ serial }, at) {
  if (isInSight()) ask("shown", { serial, at });
}

/** @param {Shown} shown */
function reportOncePainted(shown) {
  requestAnimationFrame(() => {
    if (shown !== table.shown) return;
    reportShown(shown.screen, performance.now());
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
const bannerOf = (ending) =>
  ending && { ...ending, won: { won: true, lost: false, drawn: null, over: null }[ending.result] };

/** @type {(screen: Screen, facts: Facts) => void} Draws all that stands round the board. */
function surround(screen, facts) {
  const { activity, controls, is_interlude, clock, players } = screen;
  table.isInterlude = is_interlude;
  Object.assign(element("table").dataset, { activity, controls });
  element("table").classList.toggle("interlude", is_interlude);
  element("table").classList.toggle("asking", screen.question !== null);
  element("table").classList.toggle("paused", Boolean(clock?.paused));
  document.title = `${screen.title}: ${screen.status}`;
  showClock(clock);
  const knownAs = players.map((it) => (it.is_friend ? facts.opponent : facts.watched[it.side]));
  showSitters(players.map((it, n) => ({ ...it, name: knownAs[n] ?? it.name })));
  listeners.screen.forEach((draw) => draw(screen, facts));
}

/**
 * Fits a map to all that the chosen unit can reach, and tells whether that has changed.
 * @param {Screen} screen
 */
function fitReach({ chosen, lit, busy }) {
  const cells = [...chosen, ...lit].sort();
  if (cells.join() === table.reach || (busy && !table.isInterlude)) return false;
  table.reach = cells.join();
  fitInView(cells.flatMap(placesNamed));
  return cells.length > 0;
}

/** @param {Screen} screen */
function lookAtFocus({ attacks, focus }) {
  lookAt([...attacks.map(({ to }) => to), focus].flatMap(placesNamed));
}

/**
 * Shows the board as it stands, once nothing moves any more.
 * @param {Shown} shown
 */
function rest(shown) {
  const { screen, scene } = shown;
  cut();
  table.isAnimating = false;
  if (table.isInterlude) surround(screen, shown.facts);
  show(scene);
  describe(scene);
  showHighlights(screen, scene, table.outline);
  showBanner(bannerOf(screen.ending));
  reportOncePainted(shown);
  clearTimeout(table.tickTimer);
  if (screen.clock?.running) table.tickTimer = setTimeout(tick, TICK);
}

/** @param {Facts} facts */
function takeFacts(facts) {
  table.facts = facts;
  listeners.facts.forEach((listener) => listener(facts));
}

/** @param {Showing} reply */
export function showTable(reply) {
  const display = displayReply(reply);
  // A move that plays at once is seen to its end before the answer starts.
  if (reply.has_task) showWhenAnswered(Promise.all([ask("run_task", {}), display]).then(([next]) => next));
  return display;
}

/** @param {Showing} reply */
async function displayReply({ screen, interlude, facts, turns, scenery, still, clip }) {
  const previous = table.shown?.screen;
  setScenery(scenery);
  if (facts) tellOtherTabs();
  if (element("table").hidden) return;
  if (turns) table.turns = turns;
  if (facts) takeFacts(facts);
  if (!table.facts || isBoardLent()) return;
  const shown = { screen, facts: table.facts, scene: developed([still]) };
  table.shown = shown;
  const isAnimated = clip !== null && !document.hidden;
  surround((isAnimated && interlude) || screen, shown.facts);
  if (scenery.board) {
    table.reach = "";
    lookAt(placesNamed(screen.focus));
  }
  if (isAnimated) {
    clearHighlights();
    table.isAnimating = true;
    // A preview's words are up already, but a new position is in sight only when it has been reached.
    if (interlude) fitReach(interlude);
    else reportOncePainted(shown);
    showBanner(null);
    if (!(await playSequence(clip, developed([clip.opening])))) return;
  }
  rest(shown);
  const hasFocusMoved = scenery.board !== null || screen.focus !== previous?.focus || clip !== null;
  if (!fitReach(screen) && hasFocusMoved) lookAtFocus(screen);
}

/** @param {Promise<Showing | null>} request One that changes the game's screen. */
export async function showWhenAnswered(request) {
  table.awaited += 1;
  element("stage").ariaBusy = "true";
  try {
    const reply = await request.finally(() => (table.awaited -= 1));
    if (reply) return showTable(reply);
    if (table.shown && !table.isAnimating) reportOncePainted(table.shown);
  } catch (error) {
    // The cause may be a turn that another tab has played.
    await showTable((await ask("catch_up", {})) ?? (await ask("look", {})));
    throw error;
  }
}

export const lookAgain = () => showWhenAnswered(ask("look", {}));

async function tick() {
  const { shown } = table;
  const { clock, has_task } = await ask("tick", { at: performance.now() });
  if (has_task) return showWhenAnswered(ask("run_task", {}));
  if (shown !== table.shown) return;
  showClock(clock);
  if (clock?.running) table.tickTimer = setTimeout(tick, TICK);
}

/** @param {Shown} shown */
function skip(shown) {
  rest(shown);
  if (!fitReach(shown.screen)) lookAtFocus(shown.screen);
}

/** @type {(input: Input, event: MouseEvent | KeyboardEvent) => Promise<unknown> | undefined} */
export function give(input, event) {
  if (!table.shown || isBoardLent()) return;
  const press = pressOf(event);
  // Nobody has to wait for an animation. But until a new position is in sight, a press can only mean "skip".
  const meant = table.isInterlude ? "stray" : input;
  if (table.isAnimating) {
    skip(table.shown);
    reportShown(table.shown.screen, press.at);
  }
  if (table.shown.screen.busy) return;
  element("table").classList.toggle("by-keyboard", !press.point);
  return showWhenAnswered(ask("input", { input: meant, press }));
}

/**
 * Gives the board over to something that is not play, such as the history, until `returnBoard` or Back.
 * @param {() => void} putAway
 */
export function lendBoard(putAway) {
  if (table.shown && table.isAnimating) skip(table.shown);
  setBorrower(putAway);
  table.reach = "";
  fitInView([]);
  noteCover();
  dialog().close();
  clearHighlights();
  showBanner(null);
  return ask("hidden", {});
}

export function returnBoard() {
  setBorrower(null);
  element("window").focus();
  return lookAgain();
}

/** @param {(() => void) | null} borrower */
function setBorrower(borrower) {
  table.borrower?.();
  table.borrower = borrower;
  element("table").classList.toggle("lent", borrower !== null);
  element("leave").ariaLabel = borrower ? "Back to the game" : "Your games";
}

/** @param {Showing} reply */
export function sitDown(reply) {
  leaveTable();
  showScreen("table", reply.screen.title);
  element("window").focus({ preventScroll: true });
  showTable(reply);
}

function leaveTable() {
  setBorrower(null);
  cut();
  showBanner(null);
  clearTimeout(table.tickTimer);
  element("table").hidden = true;
  element("stage").ariaBusy = "true";
  Object.assign(table, { shown: null, facts: null, isAnimating: false, isInterlude: false, reach: "" });
}

function onSightChanged() {
  if (!table.shown || isBoardLent()) return;
  if (table.isInterlude) skip(table.shown);
  if (isInSight()) lookAgain();
  else ask("hidden", {});
}

element("skip").addEventListener("click", (event) => give("stray", event));
onLeaving(leaveTable);
addCover({ isOpen: isBoardLent, close: returnBoard });
watchOtherTabs(() => table.shown && showWhenAnswered(ask("catch_up", {})));
for (const type of ["open", "close"]) dialog().addEventListener(type, onSightChanged);
document.addEventListener("visibilitychange", onSightChanged);
