// The review of a finished game, in a dialog. The engine works on it only while that is open.
import { element, make, setChildren, setText } from "../../src/render/page/dom.js";
import { ask } from "./engine.js";
import { drawGraph, makeGraph } from "./graph.js";
import { icon } from "./icons.js";
import { tryLine } from "./notebook.js";
import { onScreen, shownGame } from "./table.js";
import { button, dialog, openDialog, picture } from "./widgets.js";

/** @import {MistakeRow, Findings, Still} from "./protocol.js" */

const review = {
  /** @type {Findings} */
  findings: { percent: 0, turns: 0, graph: null, summary: "", mistakes: [] },
  /** How many turns the board is to show. */
  at: 0,
  isDrawing: false,
  /** Counts the times that it has been opened, so that the work of an earlier one ends. */
  openings: 0,
};

const reviewParts = {
  board: make("div", { id: "review-board" }),
  graph: makeGraph(() => review, showReviewAt),
  progress: make("progress", { max: 100, "aria-label": "Reviewing" }),
  words: make("div", { id: "review-words", role: "status", tabindex: 0 }),
  earlier: button(icon("earlier"), () => showReviewAt(review.at - 1), { "aria-label": "A turn earlier" }),
  later: button(icon("later"), () => showReviewAt(review.at + 1), { "aria-label": "A turn later" }),
  next: button("Next mistake", showNextMistake),
  tryOut: button("Try it from here", tryFromHere, { class: "primary" }),
};

const isReviewInSight = () => dialog().open && reviewParts.board.isConnected;
const mistakeHere = () => review.findings.mistakes.find(({ at }) => at === review.at);

function showNextMistake() {
  const { mistakes } = review.findings;
  return showReviewAt((mistakes.find(({ at }) => at > review.at) ?? mistakes[0]).at);
}

function tryFromHere() {
  const better = mistakeHere()?.better;
  dialog().close();
  return tryLine(review.at, better ? [better] : []);
}

/** @param {MistakeRow} mistake */
function mistakeInWords({ at, side, deed, caption }) {
  // Along one row the played move would hide the better one, so the picture leaves it out.
  const move = shownGame()?.screen.controls === "slider" ? "made a mistake" : "made the move in red";
  const heading = `Turn ${at + 1}: ${side} ${deed ?? move}`;
  return [make("b", { class: "blamed" }, heading), make("p", {}, caption)];
}

/** @param {Still} still */
function showStill({ picture: svg, status, is_over }) {
  const { percent, summary } = review.findings;
  const mistake = mistakeHere();
  const about = make("p", {}, percent < 100 ? "The bot is going through the game…" : summary);
  reviewParts.board.replaceChildren(picture(svg));
  setChildren(reviewParts.words, mistake ? mistakeInWords(mistake) : [make("b", {}, status), about]);
  reviewParts.tryOut.toggleAttribute("disabled", is_over);
}

/** @param {number} wanted */
async function showReviewAt(wanted) {
  review.at = Math.max(0, Math.min(wanted, review.findings.turns));
  drawGraph(reviewParts.graph, review.findings, review.at);
  // A finger is faster than the engine, so the boards in between are left out.
  if (review.isDrawing) return;
  review.isDrawing = true;
  const { at, findings } = review;
  const flipped = shownGame()?.screen.flipped ?? false;
  const still = await ask("review_board", { at, flipped }).finally(() => (review.isDrawing = false));
  const isOutdated = at !== review.at || findings.mistakes.length !== review.findings.mistakes.length;
  if (!isOutdated) showStill(still);
  else if (isReviewInSight()) await showReviewAt(review.at);
}

/** @param {Findings} findings */
function showFindings(findings) {
  review.findings = findings;
  reviewParts.progress.value = findings.percent;
  reviewParts.progress.classList.toggle("done", findings.percent === 100);
  reviewParts.next.toggleAttribute("disabled", findings.mistakes.length === 0);
  drawGraph(reviewParts.graph, findings, review.at);
}

async function openReview() {
  const opening = (review.openings += 1);
  const { board, graph, progress, words, earlier, later, next, tryOut } = reviewParts;
  const gameId = shownGame()?.facts.id;
  // After "Try it from here" the review goes on where it was left.
  const isResumed = board.dataset.game === gameId;
  board.dataset.game = gameId;
  board.replaceChildren();
  setText(words, "");
  showFindings({ ...review.findings, percent: 0, graph: null, mistakes: [] });
  const controls = make("div", { class: "choices" }, earlier, later, next, tryOut);
  openDialog("Review", make("div", { id: "review" }, board, graph, progress, words, controls));
  for (let isFirst = true; review.findings.percent < 100; isFirst = false) {
    const findings = await ask("review", {});
    if (opening !== review.openings || !isReviewInSight()) return;
    showFindings(findings);
    if (isFirst && !isResumed) review.at = findings.turns;
    if (isFirst || findings.percent === 100) showReviewAt(review.at);
  }
}

const reviewButton = button([icon("review"), "Review the game"], openReview, {
  id: "open-review",
  "data-name": "review",
});
element("banner").after(reviewButton);
onScreen(({ ending, question }) => (reviewButton.hidden = !ending || question !== null));
