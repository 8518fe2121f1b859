// Plays a film: step, play and scrub, with the list of turns and the result.
import { cut, placesOf, playSequence } from "./actions.js";
import { showBanner } from "./banner.js";
import { lookAt, steerMap } from "./camera.js";
import { element, make, setText } from "./dom.js";
import { hold, pace, setSpeed, wait } from "./motion.js";
import { developed, endOf } from "./script.js";
import { describe, places, show } from "./stage.js";

/** @import {Film, Scene} from "./script.js" */

const SPEEDS = [1, 2, 4, 0.5];
const PAUSE_BETWEEN_TURNS = 380;

const replay = {
  /** @type {Film} */
  film: { opening: [[]], status: "", turns: [], ending: null },
  /** @type {Scene[]} The scene after each number of turns. Those within a turn are made when it is played. */
  scenes: [],
  /** How many turns are shown, one that is being animated included. */
  position: 0,
  isPlaying: false,
};

const slider = () => /** @type {HTMLInputElement} */ (element("scrub"));

/** @param {boolean} on */
function setPlaying(on) {
  replay.isPlaying = on;
  element("play").textContent = on ? "Pause" : "Play";
}

/** @param {number} count */
function pointAtTurn(count) {
  const list = element("turns");
  const hasFocus = list.contains(document.activeElement);
  const [left, reached] = [replay.position, count].map(
    (n) => /** @type {HTMLElement} */ (list.children[n].firstChild),
  );
  left.removeAttribute("aria-current");
  left.tabIndex = -1;
  reached.setAttribute("aria-current", "step");
  reached.tabIndex = 0;
  if (hasFocus) reached.focus({ preventScroll: true });
  replay.position = count;
  slider().valueAsNumber = count;
  element("count").textContent = `${count} / ${replay.film.turns.length}`;
}

/** Shows the scene and the words for the turn that has been reached. */
function settle() {
  const { film, scenes, position } = replay;
  show(scenes[position]);
  describe(scenes[position]);
  const ending = position === film.turns.length ? film.ending : null;
  showBanner(ending);
  setText(element("position"), ending ? "" : (film.turns[position - 1] ?? film).status);
}

/** Scrolls the list, and nothing round it, to the turn that is shown. */
function revealTurn() {
  const list = element("turns");
  const item = /** @type {HTMLElement} */ (list.children[replay.position]);
  const { offsetTop: top, offsetHeight: height } = item;
  list.scrollTop = Math.min(top, Math.max(list.scrollTop, top + height - list.clientHeight));
}

/**
 * Goes straight to a point in the game, and stops there.
 * @param {number} count
 */
function seek(count) {
  cut();
  setPlaying(false);
  pointAtTurn(Math.max(0, Math.min(count, replay.film.turns.length)));
  settle();
  revealTurn();
  const latest = replay.film.turns.slice(0, replay.position).findLast((turn) => turn.beats.length > 0);
  const start = replay.scenes[0].sprites.slice(0, 1).map(([, place]) => places[place]);
  lookAt(latest ? placesOf(latest.beats[latest.beats.length - 1][0]) : start);
}

/** Animates the next turn, and those after it for as long as the replay is playing. */
async function advance() {
  const { turns } = replay.film;
  while (replay.position < turns.length) {
    const from = replay.position;
    cut();
    pointAtTurn(from + 1);
    revealTurn();
    if (!(await playSequence(turns[from], replay.scenes[from]))) return;
    settle();
    if (!replay.isPlaying || replay.position === turns.length) break;
    const hasPaused = await wait(PAUSE_BETWEEN_TURNS).then(
      () => true,
      () => false,
    );
    if (!hasPaused) return;
  }
  seek(replay.position);
}

function playOrPause() {
  setPlaying(!replay.isPlaying);
  const isMoving = hold(!replay.isPlaying);
  if (isMoving || !replay.isPlaying) return;
  if (replay.position === replay.film.turns.length) seek(0);
  setPlaying(true);
  advance();
}

function stepForward() {
  setPlaying(false);
  advance();
}

function changeSpeed() {
  setSpeed(SPEEDS[(SPEEDS.indexOf(pace.speed) + 1) % SPEEDS.length]);
  element("speed").textContent = `${pace.speed}×`;
}

/**
 * Each button's id, with its keys and what it does.
 * @type {[string, string[], () => void][]}
 */
const CONTROLS = [
  ["first", ["Home"], () => seek(0)],
  ["back", ["ArrowLeft", "ArrowUp"], () => seek(replay.position - 1)],
  ["play", [" "], playOrPause],
  ["next", ["ArrowRight", "ArrowDown"], stepForward],
  ["last", ["End"], () => seek(replay.film.turns.length)],
  ["speed", ["s", "S"], changeSpeed],
];

/**
 * A turn's heading, which may break after each of its orders, and what came of it.
 * @param {{heading: string, notes: string[]}} turn
 */
export function turnInWords({ heading, notes }) {
  const orders = (heading.match(/[^+]+\+?/g) ?? []).flatMap((order) => [order, make("wbr")]);
  return [...orders, ...notes.map((note) => make("small", {}, note))];
}

function listTurns() {
  const items = [{ heading: "Start", notes: [] }, ...replay.film.turns].map((turn, count) => {
    const button = make("button", { tabindex: -1 }, ...turnInWords(turn));
    button.addEventListener("click", (event) => {
      // The first click may have moved the list, so the second would land on another turn.
      if (event.detail > 1) return;
      seek(count - 1);
      if (count > 0) advance();
    });
    return make("li", {}, button);
  });
  element("turns").replaceChildren(...items);
}

/** @param {KeyboardEvent} event */
export function steerReplay(event) {
  const control = CONTROLS.find(([, keys]) => keys.includes(event.key));
  const isForMap = steerMap(event, event.target === element("window"));
  if (!isForMap) control?.[2]();
  if (isForMap || control) event.preventDefault();
}

export function setUpReplay() {
  slider().addEventListener("input", () => seek(slider().valueAsNumber));
  for (const [id, , act] of CONTROLS) element(id).addEventListener("click", act);
  new ResizeObserver(() => element("turns").childElementCount > 0 && revealTurn()).observe(element("turns"));
}

/** @type {(film: Film, position: number) => void} */
export function loadFilm(film, position) {
  const scenes = [developed([film.opening])];
  for (const turn of film.turns) scenes.push(endOf(turn, scenes[scenes.length - 1]));
  Object.assign(replay, { film, scenes, position: 0 });
  listTurns();
  slider().max = String(film.turns.length);
  seek(position);
}

export function unloadFilm() {
  cut();
  setPlaying(false);
  setSpeed(SPEEDS[0]);
  element("speed").textContent = `${pace.speed}×`;
  element("turns").replaceChildren();
  setText(element("position"), "");
}
