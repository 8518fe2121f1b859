// Keeping a seat somewhere besides this browser. The secret has its own words, so that nobody sends it for a move.
import { make } from "../../src/render/page/dom.js";
import { openBackup } from "./backup.js";
import { ask, isHosted } from "./engine.js";
import { canShare } from "./handover.js";
import { icon } from "./icons.js";
import { isSeatSettled, isStoring, receipt, settleSeat } from "./safety.js";
import { bringSeatButton, openSeatArrival } from "./seat-arrival.js";
import { button, fieldForm, openDialog, picture } from "./widgets.js";

/** @import {Facts, Secret} from "./protocol.js" */

const secrecyCard = () =>
  make(
    "p",
    { class: "card alarm secret" },
    "This secret is not a move. Whoever has it can move for you, so never give it to a friend.",
  );

/** @param {string} code In SVG. */
function openSeatCode(code) {
  const image = Object.assign(picture(code), { id: "seat-code", alt: "The secret, as a QR code" });
  const { node, tell } = receipt();
  openDialog("Scan this code", secrecyCard(), image, node);
  tell(
    isHosted
      ? "Point your other device's camera here, and open the link."
      : "Scan it, and paste the text into the page there.",
  );
}

/** @param {Secret} secret A password manager offers to keep what a form with these fields submits. */
function openSeatPassword({ text: link, label }) {
  const text = link.slice(link.indexOf("#") + 1);
  const { node, tell } = receipt();
  const field = make("input", { id: "secret", type: "password", autocomplete: "new-password", value: text });
  // A manager may offer to make up a new password, which would be no seat.
  field.addEventListener("input", () => (field.value = text));
  const form = fieldForm("The secret", field, "Offer it to my password manager", () => {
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
  const note = `The secret of my pbm seat. It is not a move: I keep it to myself.\n${text}`;
  const { node, copy, share } = receipt();
  const about =
    "Your seat lets you move in your games, and a browser can forget it. One secret brings it back on any device, for later games too.";
  openDialog(
    "Your seat",
    make("p", {}, about),
    secrecyCard(),
    make(
      "div",
      { class: "ways" },
      canShare() && button("Share the secret with myself", () => share({ text: note }, note)),
      button(isHosted ? "Copy the secret link" : "Copy the secret", () => copy(note)),
      code !== null && button("Show it as a QR code", () => openSeatCode(code)),
      button("Keep it as a password", () => openSeatPassword(secret)),
    ),
    node,
    make("div", { class: "choices aside" }, button("Backup", openBackup), bringSeatButton()),
  );
}

const keepSeatButton = () => button("Keep my seat", openSeat, { "data-name": "keep-seat" });

/** @param {boolean} hasKey */
export function storageCard(hasKey) {
  const warning =
    "This browser lets the page store nothing. When it closes, your seat in every game is lost, unless you keep it elsewhere.";
  return (
    !isStoring() && make("div", { class: "card alarm" }, make("p", {}, warning), hasKey && keepSeatButton())
  );
}

/** @param {Facts} facts Asks until the player has answered, and only in a game with a friend that they could lose. */
export function seatCard(facts) {
  if (!isStoring()) return facts.is_by_message && storageCard(facts.has_key);
  if (!facts.is_at_stake || facts.is_due || isSeatSettled()) return false;
  const words = make("p", {}, "Browsers can forget.");
  const later = button(icon("close"), settleSeat, { class: "quiet", "aria-label": "No thanks" });
  return make("div", { class: "card reminder" }, words, keepSeatButton(), later);
}
