// The list of moves beside the board, where a screen has room for it. A move opens the history there.
import { element, make } from "../../src/render/page/dom.js";
import { openHistory } from "./history.js";
import { onLeaving } from "./routes.js";
import { onScreen, turnsPlayed } from "./table.js";
import { button } from "./widgets.js";

const moveList = make("ol", { id: "moves", "aria-label": "Moves", tabindex: 0 });
/** @type {string[]} */
let listedTurns = [];

/** @type {(text: string, index: number) => HTMLElement} Tab passes over them, since the history has its own key. */
const moveItem = (text, index) =>
  make(
    "li",
    {},
    button(text, () => openHistory(index + 1), { tabindex: -1 }),
  );

element("notes").append(moveList);
onScreen(({ activity, question, clock, is_interlude }) => {
  // A move is listed only once it has been played out.
  const turns = is_interlude ? listedTurns : turnsPlayed();
  const wasHidden = moveList.hidden;
  moveList.hidden = activity !== "play" || question !== null || clock !== null || turns.length === 0;
  if (turns === listedTurns && !wasHidden) return;
  listedTurns = turns;
  moveList.replaceChildren(...turns.map(moveItem));
  requestAnimationFrame(() => (moveList.scrollTop = moveList.scrollHeight));
});
onLeaving(() => (listedTurns = []));
