// How the advantage moved, as a graph that a finger or the arrow keys can scrub. Where no graph could be trusted,
// only its axis is left, to choose a turn on.
import { make, makeSvg, setChildren } from "../../src/render/page/dom.js";

/** @import {Findings} from "./protocol.js" */

/** A tap this many pixels from a mistake is meant for it. */
const SNAP_PIXELS = 12;

/** @type {Record<string, (at: number, turns: number) => number>} */
const GRAPH_KEYS = {
  ArrowLeft: (at) => at - 1,
  ArrowRight: (at) => at + 1,
  Home: () => 0,
  End: (_, turns) => turns,
};

/**
 * @param {() => {findings: Findings, at: number}} current
 * @param {(at: number) => unknown} goTo It may be given a number that is out of range.
 */
export function makeGraph(current, goTo) {
  const graph = make("div", {
    id: "graph",
    role: "slider",
    tabindex: 0,
    "aria-label": "Turn",
    "aria-valuemin": 0,
  });
  /** @param {PointerEvent} event */
  const follow = ({ clientX, type }) => {
    const { turns, mistakes } = current().findings;
    const { left, width } = graph.getBoundingClientRect();
    const pointed = ((clientX - left) / width) * turns;
    const distance = (/** @type {number} */ at) => (Math.abs(at - pointed) * width) / turns;
    const [nearest] = mistakes.map(({ at }) => at).sort((one, other) => distance(one) - distance(other));
    goTo(type === "pointerdown" && distance(nearest) <= SNAP_PIXELS ? nearest : Math.round(pointed));
  };
  graph.addEventListener("pointerdown", (event) => {
    graph.setPointerCapture(event.pointerId);
    follow(event);
  });
  graph.addEventListener("pointermove", (event) => graph.hasPointerCapture(event.pointerId) && follow(event));
  graph.addEventListener("keydown", (event) => {
    if (!(event.key in GRAPH_KEYS)) return;
    event.preventDefault();
    goTo(GRAPH_KEYS[event.key](current().at, current().findings.turns));
  });
  return graph;
}

/** @type {(graph: HTMLElement, findings: Findings, at: number) => void} */
export function drawGraph(graph, { turns, graph: plot, mistakes }, at) {
  const advantage = plot?.advantage ?? [];
  const [top, foot] = plot?.poles ?? [null, null];
  const lowest = plot && !foot ? 0 : -100;
  graph.classList.toggle("bare", !plot);
  const x = (/** @type {number} */ turn) => (100 * turn) / Math.max(turns, 1);
  // The curve keeps clear of the edges, where a mistake's dot would be cut.
  const y = (/** @type {number} */ value) => 8 + (84 * (100 - Math.max(value, lowest))) / (100 - lowest);
  const curve = advantage.map((value, turn) => `${x(turn)} ${y(value)}`).join(" ");
  const axis = `V${y(0)}H0z`;
  /** @type {(name: string, d: string) => SVGElement} */
  const path = (name, d) => makeSvg("path", { class: name, d });
  setChildren(graph, [
    makeSvg(
      "svg",
      { viewBox: "0 0 100 100", preserveAspectRatio: "none", "aria-hidden": "true" },
      path("axis", `M0 ${y(0)}H100`),
      curve && path("area", `M${curve}${axis}`),
      curve && path("curve", `M${curve}`),
      path("needle", `M${x(at)} 0V100`),
      ...mistakes.map((mistake) => path("dot", `M${x(mistake.at)} ${y(advantage[mistake.at] ?? 0)}h.01`)),
    ),
    make("small", {}, foot ? `${top} ahead` : (top ?? `After turn ${at} of ${turns}`)),
    foot && make("small", {}, `${foot} ahead`),
  ]);
  graph.ariaValueMax = String(turns);
  graph.ariaValueNow = String(at);
  const leader = advantage[at] > 0 ? top : foot;
  const isLevel = !foot || !(Math.abs(advantage[at]) >= 10);
  graph.ariaValueText = `After turn ${at} of ${turns}${isLevel ? "" : `, ${leader} ahead`}`;
}
