// Bringing a player key to this browser. One can come from anyone, so nothing is taken on unasked.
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

const HOW_TO_BRING_NAMES =
  "Your friends' names do not come with the key. To bring them, go to where you played before, choose Your player key and then Backup, and restore that backup here.";

/** @type {(secret: Uint8Array, goesBeside: boolean) => Promise<void>} */
async function bringSeat(secret, goesBeside) {
  await ask("take_seat", { for_new_games: false }, secret);
  askToPersist();
  tellOtherTabs();
  if (!goesBeside) await settleSeat();
  await followAddress();
  const facts = shownGame()?.facts;
  if (facts && !facts.is_shut_out && !goesBeside) return toast("Your player key is here.");
  const next = facts?.is_shut_out
    ? "But you do not play the open game with that key."
    : "To go on with a game, open its newest message here. Play each game from one place at a time.";
  openDialog(
    "Your player key is here",
    make("p", {}, next),
    ...(goesBeside ? choiceForNewGames(secret) : []),
    make("p", {}, HOW_TO_BRING_NAMES),
    restoreButton(),
  );
}

/** @param {Uint8Array} secret */
function choiceForNewGames(secret) {
  async function use() {
    await ask("take_seat", { for_new_games: true }, secret);
    await followAddress();
    toast("New games now use the key that you brought.");
  }
  return [
    make(
      "p",
      {},
      "This browser now has two player keys, and you can move in the games of both. New games use the key that was here first.",
    ),
    button("Use this key for new games", use),
  ];
}

/** @param {Uint8Array} secret A text that holds one. */
export async function offerSeat(secret) {
  const { is_known, goes_beside } = await ask("examine_seat", {}, secret);
  const isNoMove = "This is a player key, and not a move.";
  if (is_known) {
    const words = make("p", { class: "secret" }, `${isNoMove} This browser has it already.`);
    return openDialog("Your player key is here", words, ...(goes_beside ? choiceForNewGames(secret) : []));
  }
  const danger =
    "Take it only if it is your own. If someone else sent it, they could move for you in the games that you play with it.";
  openDialog(
    "Is this your own player key?",
    make("p", {}, `${isNoMove} It lets this browser play the games of whoever made it.`),
    make("p", { class: "card alarm secret" }, danger),
    goes_beside &&
      make("p", {}, "This browser has another player key already, and new games will go on using that one."),
    make("p", { class: "faint" }, HOW_TO_BRING_NAMES),
    make(
      "div",
      { class: "choices" },
      button("No, leave it", () => dialog().close()),
      button("Yes, it is mine", () => bringSeat(secret, goes_beside), { class: "primary" }),
    ),
  );
}

/** @param {(text: string) => unknown} take A password manager fills in a form with these fields. */
function passwordKeyForm(take) {
  const field = make("input", { id: "secret", type: "password", autocomplete: "current-password" });
  const label = "Paste your player key, or fill it in from your password manager.";
  const form = fieldForm(label, field, "Go on", take);
  form.prepend(make("input", { autocomplete: "username", hidden: true }));
  return form;
}

/** @param {(text: string) => unknown} take An app within a chat has no site that a password manager could know. */
function plainKeyForm(take) {
  const attributes = { id: "secret", autocomplete: "off", autocapitalize: "off", spellcheck: "false" };
  return fieldForm("Paste your player key, or a backup.", make("input", attributes), "Go on", take);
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
  const where =
    "Go to where you played before, and choose Your player key. Copy the key, or scan its QR code with this device.";
  const form = messenger ? plainKeyForm(take) : passwordKeyForm(take);
  openDialog("Bring your player key here", make("p", { class: "secret" }, where), form, restoreButton());
}

export const bringSeatButton = () =>
  button("Bring my player key here", openSeatArrival, { "data-name": "bring" });

/** @param {Facts} facts Of a game in which this browser has no side, as far as it can read its storage. */
export function noSeatCard({ link, text, notices }) {
  if (notices.some(({ kind }) => kind === "file")) return false;
  if (messenger) {
    const words = "If you play this game on another device, bring your player key here.";
    return make("div", { class: "card", id: "no-seat" }, make("p", {}, words));
  }
  async function copy() {
    const isCopied = (await copyOut(isHosted ? link : text)) === "copied";
    toast(
      isCopied
        ? "Copied. Open it where you played."
        : "This browser would not copy it. Copy the address of this page instead.",
    );
  }
  const words =
    "If this is your game, your player key is not here. Bring it, or open this link where you played before.";
  return make("div", { class: "card", id: "no-seat" }, make("p", {}, words), button("Copy the link", copy));
}

// A link with a key opens in a tab of its own, while the game waits in this one.
watchOtherTabs(async () => {
  if (shownGame()?.facts.is_shut_out && (await ask("has_gained_seat", {}))) await followAddress();
});
