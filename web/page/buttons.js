// Sorts the engine's buttons: those of the move go under the board, answers go with the words, the rest in the menu.
import { element } from "../../src/render/page/dom.js";
import { canShare, openInbox, sendReply } from "./messages.js";
import { give, pressOf } from "./table.js";
import { button, capitalised, dialog, icon, redraw } from "./widgets.js";

/** @import {Button, Facts, Input, Screen} from "./protocol.js" */

/** @type {Record<string, string>} */
const ICONS = {
  undo: "M9 5 4 10l5 5M4 10h10a5 5 0 0 1 0 10h-3",
  restart: "M6 6l12 12M18 6 6 18",
  earlier: "M15 5l-8 7 8 7",
  later: "M9 5l8 7-8 7",
  left: "M4 4v5h5M4.5 9A8 8 0 1 1 5 16",
  right: "M20 4v5h-5M19.5 9A8 8 0 1 0 19 16",
};

/** @param {Input} input */
export const nameOf = (input) => (typeof input === "string" ? input : String(Object.values(input)[0]));

/** @type {(screen: Screen, input: Input) => "bar" | "notes" | "menu"} */
function homeOf({ activity, question, controls }, input) {
  const name = nameOf(input);
  if (question || typeof input !== "string") return "bar";
  if (["agree", "refuse", "accept_draw", "keep_line", "send_line", "faster", "slower"].includes(name))
    return "notes";
  if (["confirm", "undo", "next", "pause", "rematch"].includes(name)) return "bar";
  // A slip of the finger must not drop a whole army's orders.
  if (name === "restart" && controls !== "march") return "bar";
  return activity !== "play" && ["earlier", "later", "try", "take_back"].includes(name) ? "bar" : "menu";
}

/** @type {(choice: Button, isPrimary?: boolean, hasIcon?: boolean) => HTMLElement} */
function inputButton({ input, label }, isPrimary = false, hasIcon = false) {
  const name = nameOf(input);
  const words = capitalised(label);
  const path = hasIcon && ICONS[name];
  const onPress = (/** @type {MouseEvent} */ event) => {
    dialog().close();
    return give(input, pressOf(event));
  };
  const attributes = { class: isPrimary ? "primary" : path && "icon", "data-name": name };
  return button(path ? icon(path) : words, onPress, {
    ...attributes,
    "aria-label": path && words,
    title: path && words,
  });
}

/** @type {(screen: Screen, home: "notes" | "menu") => HTMLElement[]} */
export function buttonsFor(screen, home) {
  return screen.buttons
    .filter(({ input }) => homeOf(screen, input) === home)
    .map((choice) => inputButton(choice));
}

/** @type {(screen: Screen, facts: Facts) => (HTMLElement | false)[]} */
function messageButtons({ activity, question, busy, must_send, ending }, facts) {
  if (activity !== "play" || question || busy || !facts.is_by_message) return [];
  const awaitsReply = !facts.is_due && !ending;
  // After a reload the page cannot know whether the last turn was sent.
  const maySend = must_send || (!facts.is_due && facts.is_stored && !facts.is_shut_out);
  const send = canShare() ? "Send to your friend" : "Copy for your friend";
  return [
    awaitsReply && button("Open reply", openInbox, { "data-name": "inbox" }),
    maySend &&
      button(send, () => sendReply(facts), {
        class: (must_send || !ending) && "primary",
        "data-name": "send",
      }),
  ];
}

/** @type {(screen: Screen, facts: Facts) => void} */
export function showActions(screen, facts) {
  const nextUnit = screen.keys.filter(({ input }) => input === "next" && screen.controls === "march");
  const inBar = [...screen.buttons, ...nextUnit].filter(({ input }) => homeOf(screen, input) === "bar");
  const confirm = inBar.find(({ input }) => input === "confirm");
  const others = inBar.filter((choice) => choice !== confirm);
  const leads = (/** @type {Button} */ { input }) => input === "rematch" && !screen.must_send;
  // The button keeps its place while there is nothing to confirm yet, so that the way on is in sight.
  const isToCome = !confirm && facts.is_due && screen.activity === "play" && !screen.clock?.paused;
  redraw(
    element("actions"),
    [
      ...others.map((choice) => inputButton(choice, leads(choice), true)),
      ...messageButtons(screen, facts),
      confirm && inputButton(confirm, true),
      isToCome && button("Confirm", () => {}, { class: "primary", disabled: true }),
    ],
    element("window"),
  );
}
