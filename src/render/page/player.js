// The controls: step, play and scrub, with the list of turns and the result.
/* global film, opening, turns, element, sounds, toggleMute, perform, placesOf */
/* global animate, cut, follow, hold, pace, setUpStage, show */

const SPEEDS = [1, 2, 4, 0.5];
const PAUSE_BETWEEN_TURNS = 380;

const scrub = /** @type {HTMLInputElement} */ (element("scrub"));
/** How many turns are shown, one that is being animated included. */
let position = 0;
let playing = false;

/** @param {number} count */
function sceneAfter(count) {
  return count === 0 ? opening : turns[count - 1].last;
}

/** @param {boolean} on */
function setPlaying(on) {
  playing = on;
  element("play").textContent = on ? "Pause" : "Play";
}

/** @param {number} count */
function point(count) {
  const list = element("turns");
  list.children[position].removeAttribute("aria-current");
  position = count;
  const item = /** @type {HTMLElement} */ (list.children[position]);
  item.setAttribute("aria-current", "step");
  list.scrollTop = item.offsetTop - (list.clientHeight - item.offsetHeight) / 2;
  scrub.valueAsNumber = position;
  element("count").textContent = `${position} / ${turns.length}`;
}

/** Shows the result if the last turn is done, and sounds it as it appears. */
function announce() {
  const banner = element("banner");
  const ending = position === turns.length ? film.ending : null;
  if (ending && banner.hidden) sounds[ending.won === null ? "draw" : ending.won ? "win" : "lose"]();
  banner.hidden = !ending;
}

/**
 * Goes straight to a point in the game, and stops there.
 * @param {number} count
 */
function seek(count) {
  cut();
  setPlaying(false);
  point(Math.max(0, Math.min(count, turns.length)));
  show(sceneAfter(position));
  announce();
  const latest = turns
    .slice(0, position)
    .flatMap((turn) => turn.beats)
    .at(-1);
  follow(latest ? placesOf(latest.action) : opening.sprites.slice(0, 1).map(([, place]) => place), "instant");
}

async function animateTurn() {
  cut();
  const scene = sceneAfter(position);
  /** @type {Scene} */
  let before = { ...scene, sprites: scene.sprites.filter(([layer]) => layer !== "marks") };
  show(before);
  const { beats, last } = turns[position];
  point(position + 1);
  for (const { action, after } of [...beats, { action: null, after: last }]) {
    await perform(action, before, after);
    before = after;
  }
}

/** Animates the next turn, and those after it for as long as the replay is playing. */
async function advance() {
  try {
    while (position < turns.length) {
      await animateTurn();
      if (position === turns.length) break;
      if (!playing) return;
      await animate(null, [], PAUSE_BETWEEN_TURNS);
    }
    seek(position);
  } catch (error) {
    if (!(error instanceof DOMException && error.name === "AbortError")) throw error;
  }
}

/**
 * Each button's id, with its keys and what it does.
 * @type {[string, string[], () => void][]}
 */
const CONTROLS = [
  ["first", ["Home"], () => seek(0)],
  ["back", ["ArrowLeft"], () => seek(position - 1)],
  ["play", [" "], playOrPause],
  ["next", ["ArrowRight"], step],
  ["last", ["End"], () => seek(turns.length)],
  ["speed", ["s", "S"], changeSpeed],
  ["mute", ["m", "M"], () => element("mute").setAttribute("aria-pressed", String(toggleMute()))],
];

function playOrPause() {
  setPlaying(!playing);
  if (hold(!playing) || !playing) return;
  if (position === turns.length) seek(0);
  setPlaying(true);
  advance();
}

function step() {
  setPlaying(false);
  advance();
}

function changeSpeed() {
  pace.speed = SPEEDS[(SPEEDS.indexOf(pace.speed) + 1) % SPEEDS.length];
  element("speed").textContent = `${pace.speed}×`;
}

function listTurns() {
  for (const [count, { heading, notes }] of [{ heading: "Start", notes: [] }, ...turns].entries()) {
    const item = element("turns").appendChild(document.createElement("li"));
    // A long turn may break after each of its orders.
    for (const order of heading.match(/[^+]+\+?/g) ?? []) item.append(order, document.createElement("wbr"));
    for (const note of notes) item.appendChild(document.createElement("small")).textContent = note;
    item.addEventListener("click", () => {
      seek(count - 1);
      if (count > 0) advance();
    });
  }
}

function writeBanner() {
  if (!film.ending) return;
  const { headline, reason, won } = film.ending;
  const verdict = won === null ? "" : won ? "Victory" : "Defeat";
  element("banner").className = verdict.toLowerCase();
  element("verdict").textContent = verdict;
  element("headline").textContent = headline;
  element("reason").textContent = `${reason}.`;
}

setUpStage();
listTurns();
writeBanner();
scrub.max = String(turns.length);
scrub.addEventListener("input", () => seek(scrub.valueAsNumber));
for (const [id, , act] of CONTROLS) element(id).addEventListener("click", act);
document.addEventListener("keydown", (event) => {
  const control = CONTROLS.find(([, keys]) => keys.includes(event.key));
  if (!control || event.altKey || event.ctrlKey || event.metaKey) return;
  // Otherwise the key would also work the button or the slider that has the focus.
  event.preventDefault();
  control[2]();
});
seek(0);
