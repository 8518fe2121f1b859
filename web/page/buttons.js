// Sorts the engine's buttons: those of the move go under the board, answers go with the words, the rest in the menu.
import { element } from "../../src/render/page/dom.js";
import { icon } from "./icons.js";
import { bringSeatButton } from "./seat-arrival.js";
import { messageButtons } from "./status.js";
import { give, onScreen } from "./table.js";
import { button, capitalised, dialog, redraw } from "./widgets.js";

/** @import {Attributes, Child} from "../../src/render/page/dom.js" */
/** @import {Button, Facts, Input, Screen} from "./protocol.js" */

/** The buttons under the board that need no words. */
const WORDLESS = ["undo", "restart", "earlier", "later", "left", "right"];

/** @param {Input} input */
const nameOf = (input) => (typeof input === "string" ? input : String(Object.values(input)[0]));

/** @type {(screen: Screen, input: Input) => "bar" | "notes" | "menu" | null} */
function homeOf({ activity, question, controls }, input) {
  const name = nameOf(input);
  if (question || typeof input !== "string") return "bar";
  if (
    ["agree", "refuse", "proceed", "accept_draw", "keep_line", "send_line", "faster", "slower"].includes(name)
  )
    return "notes";
  if (["confirm", "undo", "next", "pause", "rematch"].includes(name)) return "bar";
  // A slip of the finger must not drop a whole army's orders.
  if (name === "restart" && controls !== "march") return "bar";
  if (activity !== "play" && ["earlier", "later", "try", "take_back"].includes(name)) return "bar";
  // The history is the plainer way to look back.
  return name === "earlier" ? null : "menu";
}

/** @type {(input: Input, content: Child[], attributes?: Attributes) => HTMLElement} */
function inputButton(input, content, attributes = {}) {
  const onPress = (/** @type {MouseEvent} */ event) => {
    dialog().close();
    return give(input, event);
  };
  return button(content, onPress, { ...attributes, "data-name": nameOf(input) });
}

/** @type {(choice: Button, isPrimary: boolean) => HTMLElement} */
function barButton({ input, label }, isPrimary) {
  const words = capitalised(label);
  if (!WORDLESS.includes(nameOf(input)))
    return inputButton(input, [words], { class: isPrimary && "primary" });
  return inputButton(input, [icon(nameOf(input))], { class: "icon", "aria-label": words, title: words });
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

/** @type {(screen: Screen, facts: Facts) => void} */
function showActions(screen, facts) {
  const nextUnit = screen.keys.filter(({ input }) => input === "next" && screen.controls === "march");
  const inBar = [...screen.buttons, ...nextUnit].filter(({ input }) => homeOf(screen, input) === "bar");
  const confirm = inBar.find(({ input }) => input === "confirm");
  const others = inBar.filter((choice) => choice !== confirm);
  const leads = (/** @type {Button} */ { input }) => input === "rematch";
  // The button keeps its place while there is nothing to confirm yet, so that the way on is in sight.
  const isToCome = !confirm && facts.is_due && screen.activity === "play" && !screen.clock?.paused;
  redraw(
    element("actions"),
    [
      ...others.map((choice) => barButton(choice, leads(choice))),
      ...postButtons(screen, facts),
      confirm && barButton(confirm, true),
      isToCome && button("Confirm", () => {}, { class: "primary", disabled: true }),
    ],
    element("window"),
  );
}

onScreen(showActions);
