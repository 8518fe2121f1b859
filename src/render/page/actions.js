// One animation for each kind of action. Each leads from the scene before the action to the scene after it.
import { follow } from "./camera.js";
import { hideDice, throwDice } from "./dice.js";
import { element } from "./dom.js";
import { animate, cutAnimations, wait } from "./motion.js";
import { developed, keyOf } from "./script.js";
import { sounds } from "./sound.js";
import { nodeOf, nodes, places, show } from "./stage.js";

/** @import {Action, Arrival, Combat, Fall, Move, RingTurn, Scene, Sequence, Slide, Sprite} from "./script.js" */

/**
 * @param {Scene} scene
 * @param {number} place
 */
function pieceAt(scene, place) {
  return scene.sprites.find((sprite) => sprite[0] === "pieces" && sprite[1] === place);
}

/**
 * @param {Scene} scene
 * @param {(Sprite | undefined)[]} sprites
 * @returns {Scene}
 */
function without(scene, sprites) {
  return { ...scene, sprites: scene.sprites.filter((sprite) => !sprites.includes(sprite)) };
}

/**
 * The transform for a point that lies `share` of the way between two places.
 * @param {number} from
 */
function between(from, to = from, share = 0, lift = 0) {
  const [[x, y], [toX, toY]] = [places[from], places[to]];
  return `translate(${x + (toX - x) * share}px, ${y + (toY - y) * share - lift}px)`;
}

/**
 * The class that turns a figure towards a place.
 * @param {number} from
 * @param {number} to
 */
function facing(from, to) {
  return ["west", "", "east"][1 + Math.sign(places[to][0] - places[from][0])];
}

/**
 * Animates a copy of a sprite above the board. `manner` holds the classes that move its limbs.
 * @param {Sprite} sprite
 * @param {Keyframe[]} keyframes
 * @param {number} duration
 */
async function fly(sprite, keyframes, duration, { manner = "", easing = "ease-in-out" } = {}) {
  const node = element("moving").appendChild(nodeOf(sprite));
  node.setAttribute("class", manner);
  await animate(node, keyframes, duration, easing);
  node.remove();
}

/**
 * Grows the pieces that are new, and shrinks those that are gone.
 * @param {Scene} before
 * @param {Scene} after
 */
async function dissolve(before, after, duration = 220) {
  /** @type {(scene: Scene, other: Scene) => Sprite[]} */
  const onlyIn = (scene, other) => {
    const shared = new Set(other.sprites.map(keyOf));
    return scene.sprites.filter((sprite) => sprite[0] === "pieces" && !shared.has(keyOf(sprite)));
  };
  /** @type {(sprite: Sprite, sizes: number[]) => Promise<void>} */
  const resize = (sprite, sizes) =>
    fly(
      sprite,
      sizes.map((size) => ({ transform: `${between(sprite[1])} scale(${size})` })),
      duration,
    );
  const arriving = onlyIn(after, before);
  show(without(after, arriving));
  await Promise.all([
    ...arriving.map((sprite) => resize(sprite, [0, 1.15, 1])),
    ...onlyIn(before, after).map((sprite) => resize(sprite, [1, 1.25, 0])),
  ]);
}

/** @type {(action: Move, before: Scene) => Promise<void>} */
async function move({ is, path }, before) {
  const piece = pieceAt(before, path[0]);
  if (!piece) return;
  show(without(before, [piece]));
  if (is === "step") {
    const keyframes = path.map((place) => ({ transform: between(place) }));
    const manner = `walking ${facing(path[0], path[path.length - 1])}`;
    await fly(piece, keyframes, 130 * (path.length + 1), { manner });
  } else {
    for (const [leg, to] of path.slice(1).entries()) {
      const arc = [0, 0.15, 0.3, 0.5, 0.7, 0.85, 1].map((share) => {
        const height = 4 * share * (1 - share);
        return {
          offset: share,
          transform: `${between(path[leg], to, share, 45 * height)} scale(${1 + 0.3 * height})`,
        };
      });
      await fly(piece, arc, 420, { easing: "linear" });
    }
  }
  sounds.land();
}

/** @type {(action: Slide, before: Scene, after: Scene) => Promise<void>} */
async function slide({ path, marker }, before, after) {
  if (marker !== null && new Set(path).size > 1) {
    show(
      without(
        before,
        before.sprites.filter((sprite) => sprite[2] === marker),
      ),
    );
    const keyframes = path.map((place) => ({ transform: between(place) }));
    await fly(["fixtures", path[0], marker], keyframes, 130 * (path.length - 1));
  }
  sounds.tick();
  await dissolve(before, after, 160);
}

/** @type {(action: Arrival, before: Scene, after: Scene) => Promise<void>} */
async function remove({ place }, before, after) {
  if (pieceAt(before, place)) {
    sounds.take();
    return dissolve(before, after, 380);
  }
  // What was lost never reached the board, as with a blocked launch, so whatever stands there shudders.
  const fixture = before.sprites.find((sprite) => sprite[0] === "fixtures" && sprite[1] === place);
  const drawing = fixture && nodes.get(keyOf(fixture))?.firstElementChild;
  await animate(
    drawing ?? null,
    [0, -14, 14, -8, 0].map((angle) => ({ transform: `rotate(${angle}deg)` })),
    240,
  );
}

/** @type {(action: Fall, before: Scene, after: Scene) => Promise<void>} */
async function fall({ paths }, before, after) {
  const landed = paths.map(([, to]) => pieceAt(after, to));
  // What a piece falls into stays until it lands, unless that falls too.
  const ends = paths.map(([, to]) => to).filter((to) => paths.every(([from]) => from !== to));
  const waiting = ends.map((place) => pieceAt(before, place)).filter((piece) => piece !== undefined);
  show({ sprites: [...without(after, landed).sprites, ...waiting], panels: before.panels });
  await Promise.all(
    paths.map(([from, to], index) => {
      const piece = pieceAt(before, from) ?? landed[index];
      const [[, , , fromRow], [, , , toRow, cell]] = [places[from], places[to]];
      const keyframes = [
        { transform: between(from), opacity: 1 },
        { transform: `${between(to)} scale(${cell ? 1 : 0.6})`, opacity: cell ? 1 : 0.3 },
      ];
      const duration = 300 * Math.sqrt(Math.abs(toRow - fromRow));
      return piece && fly(piece, keyframes, duration, { manner: "falling", easing: "ease-in" });
    }),
  );
  sounds.land();
}

/** @type {(action: RingTurn, before: Scene) => Promise<void>} */
async function turnRing({ ring, degrees }, before) {
  const riders = before.sprites.filter(([layer, place]) => layer === "pieces" && places[place][3] === ring);
  const angles = [0, degrees];
  show(without(before, riders));
  sounds.tick();
  await Promise.all([
    animate(
      element(`ring${ring}`),
      angles.map((angle) => ({ transform: `rotate(${angle}deg)` })),
      230,
    ),
    ...riders.map((rider) => {
      const upright = angles.map((angle) => `rotate(${angle}deg) ${between(rider[1])} rotate(${-angle}deg)`);
      return fly(
        rider,
        upright.map((transform) => ({ transform })),
        230,
      );
    }),
  ]);
}

/** @type {(action: Combat, before: Scene) => Promise<void>} */
async function combat({ path, values, throws }, before) {
  const fighters = path.map((place) => pieceAt(before, place));
  const emblems = fighters.map((fighter) => fighter?.[2] ?? null);
  for (const faces of throws) {
    await throwDice(emblems, values, faces);

    // The attacker draws back and lunges, and the defender reels.
    const lunges = [
      [0, -0.15, 0.55, 0.4, 0],
      [0, 0, 0, -0.2, 0],
    ];
    show(without(before, fighters));
    await Promise.all([
      wait(260).then(sounds.clash),
      ...fighters.map((fighter, n) => {
        const keyframes = lunges[n].map((share) => ({ transform: between(path[n], path[1 - n], share) }));
        return (
          fighter && fly(fighter, keyframes, 560, { manner: `fighting ${facing(path[n], path[1 - n])}` })
        );
      }),
    ]);
    show(before);
    await wait(700);
  }
  hideDice();
}

/**
 * Where to look during an action.
 * @param {Action} action
 */
export function placesOf(action) {
  if ("path" in action) return action.path.map((place) => places[place]);
  return "place" in action ? [places[action.place]] : [];
}

/**
 * Animates one action. With none, what differs between the scenes fades in or out.
 * @param {Action | null} action
 * @param {Scene} before
 * @param {Scene} after
 */
async function perform(action, before, after) {
  if (action) await follow(placesOf(action));
  switch (action?.is) {
    case "step":
    case "jump":
      await move(action, before);
      break;
    case "slide":
      await slide(action, before, after);
      break;
    case "remove":
      await remove(action, before, after);
      break;
    case "fall":
      await fall(action, before, after);
      break;
    case "turn":
      await turnRing(action, before);
      break;
    case "combat":
      await combat(action, before);
      break;
    case "appear":
      await dissolve(before, after, 320);
      sounds.land();
      break;
    case undefined:
      await dissolve(before, after);
  }
  show(after);
}

/**
 * Animates actions one after another, and tells whether it came to their end without a `cut`.
 * @param {Sequence} sequence
 * @param {Scene} start
 */
export async function playSequence({ beats, last }, start) {
  /** @type {(scene: Scene) => Scene} */
  const unmarked = (scene) => ({ ...scene, sprites: scene.sprites.filter(([layer]) => layer !== "marks") });
  let before = start;
  show(unmarked(before));
  try {
    for (const [action, change] of beats) {
      const after = developed([change], before);
      await perform(action, unmarked(before), unmarked(after));
      before = after;
    }
    await perform(null, before, developed([last], before));
    return true;
  } catch (error) {
    if (error instanceof DOMException && error.name === "AbortError") return false;
    throw error;
  }
}

/** Stops whatever is being animated, and clears it away. The caller then shows a scene. */
export function cut() {
  cutAnimations();
  element("moving").replaceChildren();
  hideDice();
}
