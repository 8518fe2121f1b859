// Small line drawings for buttons.
import { makeSvg } from "../../src/render/page/dom.js";

/** @type {Record<string, string>} Paths on a square of 24. Those for the engine's buttons have their inputs' names. */
const PATHS = {
  close: "M6 6l12 12M18 6 6 18",
  restart: "M6 6l12 12M18 6 6 18",
  undo: "M9 5 4 10l5 5M4 10h10a5 5 0 0 1 0 10h-3",
  take_back: "M9 5 4 10l5 5M4 10h10a5 5 0 0 1 0 10h-3",
  earlier: "M15 5l-8 7 8 7",
  later: "M9 5l8 7-8 7",
  left: "M12 11.5a5 5 0 1 0 .1 0M21 9A11.5 11.5 0 0 0 3 9M2.5 4l.5 5 5-.5",
  right: "M12 11.5a5 5 0 1 0 .1 0M3 9a11.5 11.5 0 0 1 18 0M21.5 4 21 9l-5-.5",
  switch_confirm: "M4 13l5 5L20 7",
  flip: "M8 20V4M4 8l4-4 4 4M16 4v16M12 16l4 4 4-4",
  try: "M12 21v-8L6 7V3M12 13l6-6V3",
  offer_draw: "M5 9h14M5 15h14",
  resign: "M6 21V4h13l-3 4.5 3 4.5H6",
  review: "M3 17l5-6 4 3 4-9 5 6M3 21h18",
  note: "M4 20l1-5L16 4l4 4L9 19zM14 6l4 4",
  history: "M12 3a9 9 0 1 0 .1 0M12 7v5l3 3",
  inbox: "M3 6h18v13H3zM3 7l9 7 9-7",
  outbox: "M12 15V3M8 7l4-4 4 4M5 12v8h14v-8",
  name: "M12 3a4 4 0 1 0 .1 0M4 21a8 6 0 0 1 16 0",
  sound: "M4 9h3l5-4v14l-5-4H4zM17 8a6 6 0 0 1 0 8",
  backup: "M12 3v12M8 11l4 4 4-4M5 16v4h14v-4",
  forget: "M3 4h18v5H3zM5 9v11h14V9M10 13h4",
};

/** @param {string} name */
export function icon(name) {
  const attributes = { viewBox: "0 0 24 24", "aria-hidden": "true" };
  return name in PATHS && makeSvg("svg", attributes, makeSvg("path", { d: PATHS[name] }));
}
