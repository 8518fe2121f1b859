// Keeping the player's key somewhere besides this browser. It has its own words, so that nobody sends it for a move.
import { make } from "../../src/render/page/dom.js";
import { openBackup } from "./backup.js";
import { ask, isHosted, messenger } from "./engine.js";
import { hasShareSheet } from "./handover.js";
import { icon } from "./icons.js";
import { isSeatSettled, isStoring, receipt, settleSeat } from "./safety.js";
import { bringSeatButton, openSeatArrival } from "./seat-arrival.js";
import { button, fieldForm, openDialog, picture } from "./widgets.js";

/** @import {Facts, Secret} from "./protocol.js" */

const secrecyCard = () =>
  make(
    "p",
    { class: "card alarm secret" },
    "Your player key is not a move. Whoever has it can move for you, so never send it to a friend.",
  );

/** @param {string} code In SVG. */
function openSeatCode(code) {
  const image = Object.assign(picture(code), { id: "seat-code", alt: "Your player key, as a QR code" });
  const { node, tell } = receipt();
  openDialog("Scan this code", secrecyCard(), image, node);
  tell(
    isHosted
      ? "Point your other device's camera here, and open the link."
      : "Scan it with your other device. In pbm there, choose Bring my player key here, and paste the text.",
  );
}

/** @param {Secret} secret A password manager offers to keep what a form with these fields submits. */
function openSeatPassword({ text: link, label }) {
  const text = link.slice(link.indexOf("#") + 1);
  const { node, tell } = receipt();
  const field = make("input", { id: "secret", type: "password", autocomplete: "new-password", value: text });
  // A manager may offer to make up a new password, which would be no key.
  field.addEventListener("input", () => (field.value = text));
  const form = fieldForm("Your player key", field, "Offer it to my password manager", () => {
    const Credential = Reflect.get(window, "PasswordCredential");
    if (Credential)
      navigator.credentials.store(new Credential({ id: label, password: text })).catch(() => {});
    // Managers that watch forms take one that goes away for a login that has worked.
    form.remove();
    tell("A password manager should now ask whether to keep this. Leave the password as it is.");
  });
  form.prepend(
    make("label", { for: "seat-label" }, "Its name"),
    make("input", { id: "seat-label", autocomplete: "username", value: label }),
  );
  openDialog("Keep it as a password", secrecyCard(), form, node);
}

export async function openSeat() {
  const secret = await ask("secret", { as_link: isHosted });
  if (!secret) return openSeatArrival();
  const { text, code } = secret;
  const note = `My pbm player key. It is not a move, and I must not send it to anyone else.\n${text}`;
  const { node, show, copy, share } = receipt();
  const risk = messenger
    ? "It is lost if this app's message is deleted or disappears."
    : "A browser can forget it.";
  const about = `Your player key lets you move in your games. ${risk} Keep a copy, and you can go on with all your games on any device.`;
  openDialog(
    "Your player key",
    make("p", {}, about),
    secrecyCard(),
    make(
      "div",
      { class: "ways" },
      hasShareSheet() && button("Share it with myself", () => share({ text: note }, note)),
      button(isHosted ? "Copy it as a link" : "Copy it", () => copy(note)),
      messenger !== undefined && button("Show it as text", () => show(text)),
      code !== null && button("Show it as a QR code", () => openSeatCode(code)),
      !messenger && button("Keep it as a password", () => openSeatPassword(secret)),
    ),
    node,
    make("div", { class: "choices aside" }, button("Backup", openBackup), bringSeatButton()),
  );
}

const keepSeatButton = () => button("Keep a copy", openSeat, { "data-name": "keep-seat" });

/** @param {boolean} hasKey */
export function storageCard(hasKey) {
  const warning =
    "This browser lets the page store nothing. When it closes you lose your player key, and cannot move in your games, unless you keep a copy of the key.";
  return (
    !isStoring() && make("div", { class: "card alarm" }, make("p", {}, warning), hasKey && keepSeatButton())
  );
}

/** @param {Facts} facts Asks until the player has answered, and only in a game with a friend that they could lose. */
export function seatCard(facts) {
  if (!isStoring()) return facts.is_by_message && storageCard(facts.has_key);
  if (!facts.is_at_stake || facts.is_due || isSeatSettled()) return false;
  const words = make(
    "p",
    {},
    messenger ? "This app can lose your player key." : "A browser can lose your player key.",
  );
  const later = button(icon("close"), settleSeat, { class: "quiet", "aria-label": "No thanks" });
  return make("div", { class: "card reminder" }, words, keepSeatButton(), later);
}
