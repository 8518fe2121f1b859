// Keeps the keyboard's focus where the next key is wanted, as buttons come and go.
import { element } from "../../src/render/page/dom.js";
import { isBoardLent, onScreen, shownGame } from "./table.js";
import { dialog } from "./widgets.js";

const keyboard = { isKeyDown: false, isSendOffered: false };

export const focusBoard = () => element("window").focus({ preventScroll: true });

function isFocusLost() {
  const focused = document.activeElement;
  const isGone = !focused || focused === document.body || focused.getClientRects().length === 0;
  return isGone || focused.matches(":disabled");
}

function keepFocus() {
  const screen = shownGame()?.screen;
  if (!screen || dialog().open) return;
  if (isFocusLost()) focusBoard();
  /** @type {HTMLElement | null} */
  const send = element("actions").querySelector('[data-name="send"]');
  if (!screen.must_send) keyboard.isSendOffered = false;
  // A key that is still down from confirming would send the move too.
  if (!send || !screen.must_send || keyboard.isSendOffered || keyboard.isKeyDown || isBoardLent()) return;
  keyboard.isSendOffered = true;
  if (element("table").classList.contains("by-keyboard")) send.focus();
}

// It waits until all else round the board has been drawn.
onScreen(() => queueMicrotask(keepFocus));
dialog().addEventListener("close", keepFocus);
document.addEventListener("keydown", () => (keyboard.isKeyDown = true), { capture: true });
document.addEventListener("keyup", () => {
  keyboard.isKeyDown = false;
  keepFocus();
});
