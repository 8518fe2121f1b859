// Shows scenes, keeps the action in view, and runs animations that a jump elsewhere in the game can cut short.
/* global film, element, keyOf */
/* exported animate, cut, follow, hold, lineOf, nodeOf, nodes, setUpStage, show, pace */

const SVG = "http://www.w3.org/2000/svg";
/** How many pixels wide a cell of a scrolling map is. A cell is 100 units. */
const MAP_TILE = 52;

const pace = { speed: 1 };
/** @type {Set<Animation>} */
const running = new Set();
/** @type {Map<string, SVGElement>} */
const nodes = new Map();
/** @type {Line[] | undefined} */
let shownPanels;

/**
 * Rejects with an AbortError if `cut` is called before the animation is done.
 * @param {Element | null} node With none, this only waits.
 * @param {Keyframe[]} keyframes
 * @param {number} duration In milliseconds, at normal speed.
 */
async function animate(node, keyframes, duration, easing = "ease-in-out") {
  const animation = new Animation(
    new KeyframeEffect(node, keyframes, { duration: duration / pace.speed, easing }),
  );
  running.add(animation);
  animation.play();
  await animation.finished;
  running.delete(animation);
}

/**
 * Freezes or resumes what is moving, and tells whether anything is.
 * @param {boolean} still
 */
function hold(still) {
  running.forEach((animation) => (still ? animation.pause() : animation.play()));
  element("moving").classList.toggle("still", still);
  return running.size > 0;
}

function cut() {
  hold(false);
  running.forEach((animation) => animation.cancel());
  running.clear();
  element("moving").replaceChildren();
  element("dice").hidden = true;
}

/**
 * A copy of a drawing. A `use` element would hide its limbs from the style sheet.
 * @param {number} drawing
 */
function copyOf(drawing) {
  const copy = /** @type {SVGElement} */ (element(`d${drawing}`).cloneNode(true));
  copy.removeAttribute("id");
  return copy;
}

/** @param {Sprite} sprite */
function nodeOf([layer, place, drawing]) {
  const [x, y, tilt] = film.places[place];
  const node = document.createElementNS(SVG, "g");
  node.append(copyOf(drawing));
  node.style.transform = `translate(${x}px, ${y}px) rotate(${layer === "fixtures" ? tilt : 0}deg)`;
  return node;
}

/**
 * @param {Line} line
 * @param {string} tag
 */
function lineOf([emblem, text], tag = "li") {
  const line = document.createElement(tag);
  if (emblem !== null) {
    const icon = document.createElementNS(SVG, "svg");
    icon.setAttribute("viewBox", "-50 -50 100 100");
    icon.append(copyOf(emblem));
    line.append(icon);
  }
  line.append(text);
  return line;
}

/** @param {Scene} scene */
function show({ sprites, panels }) {
  const wanted = new Map(sprites.map((sprite) => [keyOf(sprite), sprite]));
  for (const [key, node] of nodes) {
    if (!wanted.has(key)) {
      node.remove();
      nodes.delete(key);
    }
  }
  for (const [key, sprite] of wanted) {
    if (!nodes.has(key)) nodes.set(key, element(sprite[0]).appendChild(nodeOf(sprite)));
  }
  if (panels !== shownPanels) element("panels").replaceChildren(...panels.map((line) => lineOf(line)));
  shownPanels = panels;
}

/** The part of the drawing's plane that the board covers. */
function viewBox() {
  return /** @type {SVGSVGElement} */ (document.querySelector("svg#scene")).viewBox.baseVal;
}

/**
 * Scrolls a map to these places, unless they are well within view, and tells whether it had to.
 * @param {number[]} places
 * @param {ScrollBehavior} behavior
 */
function follow(places, behavior) {
  if (!film.scrolls || places.length === 0) return false;
  const view = element("window");
  /** @type {(axis: 0 | 1, origin: number, scrolled: number, size: number) => number} */
  const aim = (axis, origin, scrolled, size) => {
    const pixels = places.map((place) => ((film.places[place][axis] - origin) * MAP_TILE) / 100);
    const [least, most] = [Math.min(...pixels), Math.max(...pixels)];
    const inView = least > scrolled + size * 0.15 && most < scrolled + size * 0.75;
    return inView ? scrolled : (least + most - size) / 2;
  };
  const left = aim(0, viewBox().x, view.scrollLeft, view.clientWidth);
  const top = aim(1, viewBox().y, view.scrollTop, view.clientHeight);
  const moves = left !== view.scrollLeft || top !== view.scrollTop;
  view.scrollTo({ left, top, behavior });
  return moves;
}

function setUpStage() {
  element("legend").append(...film.legend.map((line) => lineOf(line)));
  if (!film.scrolls) return;
  const view = element("window");
  const scale = MAP_TILE / 100;
  view.classList.add("map");
  view.tabIndex = 0;
  element("board").style.width = `${viewBox().width * scale}px`;
  element("board").style.height = `${viewBox().height * scale}px`;
  view.addEventListener("scroll", () => {
    element("rows").style.transform = `translateX(${view.scrollLeft / scale}px)`;
    element("columns").style.transform = `translateY(${view.scrollTop / scale}px)`;
  });
}
