// Scenes and actions as script.rs writes them.

/**
 * @typedef {"marks" | "fixtures" | "pieces"} Layer
 * @typedef {[layer: Layer, place: number, drawing: number]} Sprite
 * @typedef {[x: number, y: number, tilt: number, row: number, cell: string | null]} Place
 * @typedef {[emblem: number | null, text: string]} Line
 * @typedef {{name: string, amount: number, unit: string, detail: string}} Score
 * @typedef {[emblem: number | null, text: string, side: number | null, score: Score | null, isDrawn: boolean]} Panel
 * @typedef {[toggled: number[], panels?: Panel[]]} Change
 * @typedef {{is: "step" | "jump", path: number[]}} Move
 * @typedef {{is: "slide", path: number[], marker: number | null}} Slide
 * @typedef {{is: "appear" | "remove", place: number}} Arrival
 * @typedef {{is: "fall", paths: [from: number, to: number][]}} Fall
 * @typedef {{is: "turn", ring: number, degrees: number}} RingTurn
 * @typedef {{is: "combat", path: number[], values: number[], throws: number[][]}} Combat
 * @typedef {Move | Slide | Arrival | Fall | RingTurn | Combat} Action
 * @typedef {{sprites: Sprite[], panels: Panel[]}} Scene
 * @typedef {[left: number, top: number, width: number, height: number]} Area
 * @typedef {{drawings: string[], outside: Place[]}} Props
 * @typedef {{beats: [Action, Change][], last: Change}} Sequence
 * @typedef {Sequence & {opening: Change}} Clip
 * @typedef {Sequence & {heading: string, notes: string[], status: string}} Turn
 * @typedef {{headline: string, reason: string, won: boolean | null}} Ending
 * @typedef {{opening: Change, status: string, turns: Turn[], ending: Ending | null}} Film
 *
 * @typedef {object} Board
 * @property {Area} area
 * @property {boolean} isMap
 * @property {string} ground
 * @property {string} coordinates
 * @property {string} outline
 * @property {Place[]} places
 */

/** @type {Layer[]} */
const LAYERS = ["marks", "fixtures", "pieces"];
const PLACES = 1 << 16;
/** @type {Scene} */
const EMPTY_SCENE = { sprites: [], panels: [] };

/** @param {Sprite} sprite */
export function keyOf([layer, place, drawing]) {
  return `${layer},${place},${drawing}`;
}

/** @type {(number: number) => Sprite} */
function spriteOf(number) {
  const kind = Math.floor(number / PLACES);
  return [LAYERS[kind % LAYERS.length], number % PLACES, Math.floor(kind / LAYERS.length)];
}

/**
 * The scene after some changes.
 * @param {Change[]} changes
 * @returns {Scene}
 */
export function developed(changes, scene = EMPTY_SCENE) {
  const sprites = new Map(scene.sprites.map((sprite) => [keyOf(sprite), sprite]));
  let { panels } = scene;
  for (const [toggled, newPanels] of changes) {
    for (const sprite of toggled.map(spriteOf)) {
      if (!sprites.delete(keyOf(sprite))) sprites.set(keyOf(sprite), sprite);
    }
    panels = newPanels ?? panels;
  }
  return { sprites: [...sprites.values()], panels };
}

/** @type {(sequence: Sequence, start: Scene) => Scene} */
export function endOf({ beats, last }, start) {
  return developed([...beats.map(([, change]) => change), last], start);
}
