// The film as script.rs writes it. The page's scripts are joined into one, and share their top-level names.
/* exported film, opening, turns, element, keyOf */
"use strict";

/**
 * @typedef {"marks" | "fixtures" | "pieces"} Layer
 * @typedef {[layer: Layer, place: number, drawing: number]} Sprite
 * @typedef {[x: number, y: number, tilt: number, row: number, onBoard: boolean]} Place
 * @typedef {[emblem: number | null, text: string]} Line
 * @typedef {[toggled: Sprite[], panels?: Line[]]} Change
 * @typedef {{is: "step" | "jump", path: number[]}} Move
 * @typedef {{is: "slide", path: number[], marker: number | null}} Slide
 * @typedef {{is: "appear" | "remove", place: number}} Arrival
 * @typedef {{is: "fall", paths: [from: number, to: number][]}} Fall
 * @typedef {{is: "turn", ring: number, degrees: number}} RingTurn
 * @typedef {{is: "combat", path: number[], values: number[], throws: number[][]}} Combat
 * @typedef {Move | Slide | Arrival | Fall | RingTurn | Combat} Action
 * @typedef {{sprites: Sprite[], panels: Line[]}} Scene
 *
 * @typedef {object} Film
 * @property {boolean} scrolls
 * @property {Place[]} places
 * @property {Line[]} legend
 * @property {Change} opening
 * @property {{heading: string, notes: string[], beats: [Action, Change][], last: Change}[]} turns
 * @property {{headline: string, reason: string, won: boolean | null} | null} ending
 */

/** @param {string} id An element that page.html has. */
function element(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {Sprite} sprite */
function keyOf(sprite) {
  return sprite.join();
}

/** @type {Film} */
const film = JSON.parse(element("film").textContent ?? "");

/** Gives the scene after each change. The changes must come in the film's order. */
const develop = (() => {
  /** @type {Map<string, Sprite>} */
  const sprites = new Map();
  /** @type {Line[]} */
  let panels = [];
  return (/** @type {Change} */ [toggled, newPanels]) => {
    for (const sprite of toggled) {
      if (!sprites.delete(keyOf(sprite))) sprites.set(keyOf(sprite), sprite);
    }
    panels = newPanels ?? panels;
    return { sprites: [...sprites.values()], panels };
  };
})();

const opening = develop(film.opening);
const turns = film.turns.map((turn) => ({
  ...turn,
  beats: turn.beats.map(([action, change]) => ({ action, after: develop(change) })),
  last: develop(turn.last),
}));
