// Sorts the engine's buttons: those of the move go under the board, answers go with the words, the rest in the menu.
import { element } from "../../src/render/page/dom.js";
import { nameOf, slotButton } from "./bar.js";
import { focusBoard } from "./focus.js";
import { icon } from "./icons.js";
import { bringSeatButton } from "./seat-arrival.js";
import { messageButtons } from "./status.js";
import { give, onScreen } from "./table.js";
import { button, capitalised, dialog, redraw } from "./widgets.js";

/** @import {Attributes, Child} from "../../src/render/page/dom.js" */
/** @import {Facts, Input, Screen} from "./protocol.js" */

/** @type {(screen: Screen, input: Input) => "bar" | "notes" | "menu" | null} */
function homeOf({ bar }, input) {
  const name = nameOf(input);
  if (name === "rematch" || bar.some((slot) => nameOf(slot.input) === name)) return "bar";
  if (
    ["agree", "refuse", "proceed", "accept_draw", "keep_line", "send_line", "faster", "slower"].includes(name)
  )
    return "notes";
  // The history is the plainer way to look back.
  return name === "earlier" ? null : "menu";
}

/** @type {(input: Input, content: Child[], attributes?: Attributes) => HTMLElement} */
function inputButton(input, content, attributes = {}) {
  const onPress = (/** @type {MouseEvent} */ event) => {
    const isFromMenu = dialog().open;
    dialog().close();
    if (isFromMenu) focusBoard();
    return give(input, event);
  };
  return button(content, onPress, { ...attributes, "data-name": nameOf(input) });
}

/** @type {(screen: Screen, home: "notes" | "menu") => HTMLElement[]} */
export function buttonsFor(screen, home) {
  return screen.buttons
    .filter(({ input }) => homeOf(screen, input) === home)
    .map(({ input, label }) =>
      inputButton(input, [home === "menu" && icon(nameOf(input)), capitalised(label)]),
    );
}

/** @type {(screen: Screen, facts: Facts) => (HTMLElement | false)[]} */
function postButtons(screen, facts) {
  if (screen.activity !== "play" || screen.question || screen.busy || !facts.is_by_message) return [];
  return facts.is_shut_out ? [bringSeatButton()] : messageButtons(screen, facts);
}

/** @type {(screen: Screen, facts: Facts) => Child[]} For when there is no move to make. */
function waitingButtons(screen, facts) {
  const mayRematch = screen.buttons.some(({ input }) => input === "rematch");
  const rematch = mayRematch && inputButton("rematch", ["Rematch"], { class: "primary" });
  return [rematch, ...postButtons(screen, facts)];
}

/** @type {(screen: Screen, facts: Facts) => void} */
function showActions(screen, facts) {
  const buttons = screen.bar.length > 0 ? screen.bar.map(slotButton) : waitingButtons(screen, facts);
  redraw(element("actions"), buttons, element("window"));
}

onScreen(showActions);
