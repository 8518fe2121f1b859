// The words beside the board: what to do next, what has happened, and what the player should know.
import { element, make, setText } from "../../src/render/page/dom.js";
import { turnInWords } from "../../src/render/page/replay.js";
import { buttonsFor } from "./buttons.js";
import { namesakeCard, ownNameCard } from "./names.js";
import { lengthCard } from "./outbox.js";
import { seatCard } from "./seat.js";
import { bringSeatButton, noSeatCard } from "./seat-arrival.js";
import { dismissButton, newsCards, nextGameButton } from "./status.js";
import { give, onScreen } from "./table.js";
import { button, capitalised, redraw } from "./widgets.js";

/** @import {Facts, Notice, Screen} from "./protocol.js" */

/** @param {Screen} screen */
function promptOf({ question, busy, advice, status, ending }) {
  if (question || busy) return question?.text ?? busy ?? "";
  return advice || (ending ? "" : status);
}

/** @param {Screen} screen What has happened, until there is a move under way to tell of. */
function newsOf({ question, clock, controls, draft, news, lines, activity, must_send }) {
  // Against the clock nobody reads it, and it would push the speed's buttons about.
  if (question || clock) return "";
  // Conditional moves need the room. Their author has just made the last move, and knows it.
  if (lines.length > 0 && !draft && (activity !== "play" || must_send)) return "";
  // To stay is a move too, so a marker always has one under way.
  if (controls === "slider") return [news, draft?.summary].filter(Boolean).join(" ");
  return draft?.summary ?? news ?? "";
}

/** @param {Notice} notice */
function noticeCard({ kind, text, is_warning }) {
  return make(
    "div",
    { class: `card notice ${is_warning ? "alarm" : ""}`, "data-kind": kind },
    make("p", {}, text),
    kind === "key-missing" && bringSeatButton(),
  );
}

/** @param {Screen} screen */
function wordButtons({ words }) {
  const choices = words.map(({ word, detail, input, has_cursor }) =>
    button([make("b", {}, capitalised(word)), make("small", {}, detail)], (event) => give(input, event), {
      class: has_cursor && "pointed",
      "data-name": word,
    }),
  );
  return choices.length > 0 && make("div", { class: "words" }, ...choices);
}

/** @type {(screen: Screen, facts: Facts) => (HTMLElement | false | null)[]} */
function detailsOf(screen, facts) {
  const { question, draft, movement, recent, lines, clock, activity } = screen;
  if (question) return question.detail.map((text) => make("p", {}, text));
  const answers = buttonsFor(screen, "notes");
  const isPlay = activity === "play";
  return [
    ...(isPlay ? facts.notices.map(noticeCard) : []),
    ...(isPlay ? newsCards(facts) : []),
    isPlay && facts.is_shut_out && noSeatCard(facts),
    isPlay && namesakeCard(facts),
    answers.length > 0 && make("div", { class: "choices" }, ...answers),
    lines.length > 0 && make("div", { id: "lines" }, ...lines.map((line) => make("p", {}, line))),
    isPlay && screen.must_send && lengthCard(facts),
    isPlay && nextGameButton(),
    clock &&
      make("p", { class: "faint" }, `Speed ${clock.speed}: ${clock.seconds.toFixed(1)} seconds a turn`),
    isPlay &&
      facts.status_cards.is_invited &&
      facts.opponent !== null &&
      make("p", { id: "host" }, `From ${facts.opponent}`),
    wordButtons(screen),
    movement && make("p", {}, `Movement left: ${movement.left} of ${movement.full}`),
    draft &&
      make(
        "p",
        { id: "draft", class: "unseen" },
        ...turnInWords({ heading: draft.text, notes: draft.notes }),
      ),
    isPlay && (ownNameCard(facts) || seatCard(facts)),
    recent.length > 0 &&
      make(
        "ol",
        { id: "recent", class: "unseen", "aria-label": "The last turns" },
        ...recent.map((turn) => make("li", {}, ...turnInWords(turn))),
      ),
    isPlay && facts.is_first_turn && make("p", { id: "brief" }, facts.brief),
    isPlay && dismissButton(facts),
  ];
}

/** @type {(screen: Screen, facts: Facts) => void} */
function showNotes(screen, facts) {
  const prompt = promptOf(screen);
  const isNew = prompt !== element("prompt").textContent || screen.complaint !== null;
  setText(element("title"), screen.title);
  setText(element("seat"), facts.is_by_message ? `${screen.seat} · code ${facts.code}` : screen.seat);
  setText(element("news"), newsOf(screen));
  setText(element("complaint"), screen.complaint ?? "");
  setText(element("prompt"), prompt);
  setText(element("cursor"), screen.under_cursor ?? "");
  setText(element("mode"), screen.banner ?? "");
  redraw(element("details"), detailsOf(screen, facts), element("window"));
  if (isNew) requestAnimationFrame(() => (element("notes").scrollTop = 0));
}

onScreen(showNotes);
