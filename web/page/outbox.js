// Sending the open game to the friend.
import { make, setText } from "../../src/render/page/dom.js";
import { isHosted, messenger } from "./engine.js";
import { canShare, COPY_BY_HAND, copyField, copyOut, handOver } from "./handover.js";
import { button, dialog, openDialog, toast } from "./widgets.js";

/** @import {Handover} from "./handover.js" */
/** @import {Facts, Letter} from "./protocol.js" */

/** @type {((facts: Facts) => unknown)[]} */
const sendListeners = [];

/** @param {typeof sendListeners[0]} listener Called once a game's message has been shared or copied. */
export const onSent = (listener) => sendListeners.push(listener);

/** @type {(facts: Facts) => Promise<Handover>} */
let postman = (facts) => handOver(letterOf(facts).message);

/** @param {typeof postman} other Takes over how a game is sent. */
export const usePostman = (other) => (postman = other);

/** @param {Facts} facts */
const letterOf = (facts) => (isHosted ? facts.link_letter : facts.text_letter);

/** @param {Facts} facts A league's table needs every turn, so those go to everyone. */
function recipientOf({ is_in_league, naming, opponent }) {
  if (is_in_league) return "your league's group";
  return naming.is_nameless ? "your friend" : opponent;
}

/** @param {Facts} facts */
export const sendLabel = (facts) => `${canShare() ? "Send to" : "Copy for"} ${recipientOf(facts)}`;

/** @param {Facts} facts What to show beside the Send button. */
export function lengthCard(facts) {
  const { warning } = letterOf(facts);
  return (
    warning !== null && !messenger && make("div", { class: "card", id: "too-long" }, make("p", {}, warning))
  );
}

/** @type {(facts: Facts, how: "shared" | "copied") => void} */
function noteHandedOver(facts, how) {
  if (how === "copied") toast("Copied. Paste it into your chat or mail.");
  sendListeners.forEach((listener) => listener(facts));
}

/** @param {Facts} facts */
export async function sendReply(facts) {
  const how = await postman(facts);
  if (how === "refused")
    openOutbox(facts, canShare() ? "This browser would not share it. Copy it instead." : COPY_BY_HAND);
  else if (how !== "declined") noteHandedOver(facts, how);
}

/** @param {Facts} facts */
export function openOutbox(facts, complaint = "") {
  const field = copyField("outbox", letterOf(facts).message);
  field.addEventListener("copy", () => {
    const isWhole = field.selectionEnd - field.selectionStart === field.value.length;
    if (isWhole) noteHandedOver(facts, "copied");
  });
  const trouble = make("p", { class: "trouble", role: "alert" }, complaint);
  /** @type {(label: string, letter: Letter) => HTMLElement} */
  const copyButton = (label, { message }) =>
    button(label, async () => {
      if ((await copyOut(message)) === "copied") {
        dialog().close();
        return noteHandedOver(facts, "copied");
      }
      field.value = message;
      field.focus();
      field.select();
      // Browsers within apps often allow only this older way.
      if (document.execCommand("copy")) dialog().close();
      else setText(trouble, COPY_BY_HAND);
    });
  openDialog(
    "The game as a message",
    trouble,
    make(
      "label",
      { for: "outbox" },
      "This holds the whole game. Copy all of it, and send it by chat or mail.",
    ),
    field,
    lengthCard(facts),
    make(
      "div",
      { class: "choices" },
      isHosted && copyButton("Copy the link", facts.link_letter),
      messenger !== undefined && button("Send it to a chat", () => handOver(facts.text_letter.message)),
      copyButton("Copy as text", facts.text_letter),
    ),
  );
}
