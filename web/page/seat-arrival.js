// Bringing a seat to this browser. A secret can come from anyone, so nothing is taken on unasked.
import { make } from "../../src/render/page/dom.js";
import { offerToRestore, restoreButton } from "./backup.js";
import { ask, isHosted, isRefusal, messenger } from "./engine.js";
import { copyOut } from "./handover.js";
import { followAddress } from "./routes.js";
import { askToPersist, settleSeat } from "./safety.js";
import { shownGame } from "./table.js";
import { tellOtherTabs, watchOtherTabs } from "./tabs.js";
import { button, dialog, fieldForm, openDialog, toast } from "./widgets.js";

/** @import {Facts} from "./protocol.js" */

/** @type {(secret: Uint8Array, goesBeside: boolean) => Promise<void>} */
async function bringSeat(secret, goesBeside) {
  await ask("take_seat", { for_new_games: false }, secret);
  askToPersist();
  tellOtherTabs();
  if (!goesBeside) await settleSeat();
  await followAddress();
  const facts = shownGame()?.facts;
  if (facts && !facts.is_shut_out && !goesBeside) return toast("Your seat is here.");
  const next = facts?.is_shut_out
    ? "It is not a seat in the game that is open, though."
    : "To go on with a game, open its newest message here. Play each game from one place at a time.";
  openDialog("Your seat is here", make("p", {}, next), ...(goesBeside ? choiceForNewGames(secret) : []));
}

/** @param {Uint8Array} secret */
function choiceForNewGames(secret) {
  async function use() {
    await ask("take_seat", { for_new_games: true }, secret);
    await followAddress();
    toast("New games now use that seat.");
  }
  return [
    make("p", {}, "New games still use the seat that this browser had. Each plays its own games either way."),
    button("Use the other for new games", use),
  ];
}

/** @param {Uint8Array} secret A text that holds one. */
export async function offerSeat(secret) {
  const { is_known, goes_beside } = await ask("examine_seat", {}, secret);
  const isNoMove = "This is the secret of a seat, and not a move.";
  if (is_known) {
    const words = make("p", { class: "secret" }, `${isNoMove} This browser has that seat already.`);
    return openDialog("Your seat is here", words, ...(goes_beside ? choiceForNewGames(secret) : []));
  }
  const danger =
    "Take it only if it is your own. If someone else sent it, they could move for you in the games that you play with it.";
  openDialog(
    "Is this seat your own?",
    make("p", {}, `${isNoMove} It lets this browser play the games of whoever made it.`),
    make("p", { class: "card alarm secret" }, danger),
    goes_beside && make("p", {}, "This browser has a seat already, and new games will go on using that one."),
    make(
      "div",
      { class: "choices" },
      button("No, leave it", () => dialog().close()),
      button("Yes, I made it myself", () => bringSeat(secret, goes_beside), { class: "primary" }),
    ),
  );
}

export function openSeatArrival() {
  /** @param {string} text */
  async function take(text) {
    const bytes = new TextEncoder().encode(text);
    try {
      await offerSeat(bytes);
    } catch (error) {
      if (isRefusal(error, "backup")) offerToRestore(bytes);
      else throw error;
    }
  }
  const field = make("input", { id: "secret", type: "password", autocomplete: "current-password" });
  const form = fieldForm("Paste the secret, or fill it in from your password manager.", field, "Go on", take);
  form.prepend(make("input", { autocomplete: "username", hidden: true }));
  const where =
    "Where you played before, choose Your seat. Scan its QR code with this device, or copy its secret.";
  openDialog("Bring your seat here", make("p", { class: "secret" }, where), form, restoreButton());
}

export const bringSeatButton = () => button("Bring my seat here", openSeatArrival, { "data-name": "bring" });

/** @param {Facts} facts Of a game whose seats are not this browser's, as far as it can read its storage. */
export function noSeatCard({ link, text, notices }) {
  if (notices.some(({ kind }) => kind === "file")) return false;
  if (messenger) {
    const words =
      "This device has no seat in this game, so you are watching. If one is yours, bring it here.";
    return make("div", { class: "card", id: "no-seat" }, make("p", {}, words));
  }
  async function copy() {
    const isCopied = (await copyOut(isHosted ? link : text)) === "copied";
    toast(
      isCopied ? "Copied. Open it where you played." : "This browser would not copy it. Copy its address.",
    );
  }
  const words =
    "This browser has no seat in this game. If one is yours, open this link where you played before, or bring your seat here.";
  return make("div", { class: "card", id: "no-seat" }, make("p", {}, words), button("Copy the link", copy));
}

// A link to a seat opens in a tab of its own, while the game waits in this one.
watchOtherTabs(async () => {
  if (shownGame()?.facts.is_shut_out && (await ask("has_gained_seat", {}))) await followAddress();
});
