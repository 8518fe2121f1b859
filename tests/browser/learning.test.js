// What helps a player to get better: the rules in pictures, the review, and the private notebook.
import assert from "node:assert/strict";

import { boxOf, inspect, prefer, SIZES } from "./support/browser.js";
import { afterFirstTurns, testsIn } from "./support/sitting.js";

/** @import {Terminal} from "./support/terminal.js" */
/** @import {Visitor} from "./support/visitor.js" */

const inChromium = await testsIn("chromium", { size: SIZES.upright });
const SMALL_PHONE = { ...SIZES.upright, width: 320, height: 568 };

/** @type {(friend: Terminal, turns: string) => string} */
function gameAtOneDevice(friend, turns) {
  const start = friend.run("new", "draughtagons2", "--hotseat");
  return turns.split(",").reduce((log, turn) => friend.run("apply", log, turn), start);
}

/** White's third move walks into a chain of three captures. */
const BLUNDER = "H8-G7,D4-E5,I9-H8,A4-A5,G7-F6,E5xG7xI9xG9,resign";

/** @type {(me: Visitor, selector: string) => Promise<string[]>} */
const picturesIn = (me, selector) =>
  me.page.$$eval(`${selector} img`, (images) =>
    images.map((image) => (image.naturalWidth > 0 ? decodeURIComponent(image.src) : "")),
  );

/** @param {Visitor} me */
const turnOnGraph = (me) => me.page.$eval("#graph", (graph) => Number(graph.ariaValueNow));

for (const size of [SIZES.upright, SMALL_PHONE, SIZES.sideways]) {
  inChromium(
    `${size.width}: a review names the blunder as the program does, draws the better move, and lets it be tried`,
    async ({ me, friend }) => {
      const log = gameAtOneDevice(friend, BLUNDER);
      await me.open(log);
      await inspect(me.page, "before-review");
      assert.ok((await boxOf(me.page, "#open-review")).bottom <= (await boxOf(me.page, "#notes")).bottom);
      await me.press("Review");
      await me.waitToRead(/by white in turn/, "#review-words");
      await inspect(me.page, "review");

      const { left, top, width, height } = await boxOf(me.page, "#graph");
      await me.page.touchscreen.touchStart(left + width - 1, top + height / 2);
      await me.page.touchscreen.touchMove(left + (2 * width) / 7, top + height / 2);
      // A finger that lifts in full flight flings, and the browser takes the next tap for stopping that.
      await me.look();
      await me.page.touchscreen.touchEnd();
      await me.waitToRead(/Turn 3: /, "#review-words");
      await me.press("A turn earlier");
      assert.equal(await turnOnGraph(me), 1);

      /** @type {{turn: number, better: string}[]} */
      const mistakes = JSON.parse(friend.run("review", log, "--json")).mistakes;
      const { better } = mistakes.find(({ turn }) => turn === 5) ?? assert.fail();
      while ((await turnOnGraph(me)) !== 4) await me.press("Next mistake");
      const words = await me.text("#review-words");
      assert.match(
        words,
        /^Turn 5: white made the move in red\s+It let black gain 3 points.*The move in green/,
      );
      assert.doesNotMatch(words, /[A-K]\d/);
      await inspect(me.page, "review-mistake");
      assert.match((await picturesIn(me, "#review-board"))[0], /class="faulted".*class="advised"/);
      const lastButton = await boxOf(me.page, "#review .primary");
      assert.ok(lastButton.bottom <= size.height && (await boxOf(me.page, "#review-board")).height > 250);

      await me.press("Try it from here");
      const tried = JSON.parse(friend.run("try", log, "--at", "4", better, "--json"));
      assert.deepEqual(await me.board(), tried.board);
      await inspect(me.page, "review-tried");
      await me.press("Back to the game");
      await me.press("Review");
      assert.equal(await turnOnGraph(me), 4);
    },
    { size },
  );
}

inChromium(
  "a review draws no graph that cannot be trusted, and follows dark mode",
  async ({ me, friend }) => {
    for (const [game, curves] of Object.entries({ windmills2: 0, homebase: 0, draughtagons2: 1 })) {
      const begun = friend.answer(friend.run("new", game, "--hotseat", "--seed", "1"));
      await me.open(friend.run("apply", begun, "resign"));
      await me.press("Review");
      await me.waitToRead(/The bot (sees|cannot)/, "#review-words");
      assert.equal((await me.page.$$("#graph .curve")).length, curves, game);
      await me.press("A turn earlier");
      assert.equal(await turnOnGraph(me), 1);
      await inspect(me.page, `review-${game}`);
    }
    await prefer(me.page, "color-scheme", "dark");
    const [board, page] = await me.page.$$eval("body, #review-board", (nodes) =>
      nodes.map((node) => getComputedStyle(node).backgroundColor),
    );
    assert.equal(board, page);
  },
);

inChromium("a review can be left while it runs, and the engine then stops", async ({ me, friend }) => {
  let log = friend.run("new", "draughtagons", "--hotseat");
  for (let turn = 0; turn < 40; turn += 1) log = friend.answer(log);
  await me.open(friend.run("apply", log, "resign"));
  await me.page.$eval('[data-name="review"]', (button) => /** @type {HTMLElement} */ (button).click());
  await me.page.waitForFunction(() => (document.querySelector("progress")?.value ?? 0) > 0);
  await me.page.goBack();
  await me.rest();
  assert.equal(await me.sees("#review"), false);
  assert.ok((await me.page.$eval("#review progress", (bar) => bar.value)) < 100);
  assert.ok(await me.sees("#table"));
});

inChromium(
  "every game's rules are steps with pictures, and hold nothing that is for implementers",
  async ({ me }) => {
    const postal = ["draughtagons2", "windmills2", "astrologic2", "oflameron2", "homebase2"];
    for (const game of [...postal, "oflameron", "homebase"]) {
      await me.open(`new=${game}`);
      await me.press("Rules");
      await me.tap("dialog summary");
      const words = await me.text("dialog");
      assert.doesNotMatch(words, /below\(|JSON|`|pbm new|The state/);
      if (game === "draughtagons2") assert.match(words, /king steps/);
      const pictures = await picturesIn(me, "#steps");
      assert.ok(pictures.length >= 3 && pictures.every((svg) => svg.includes("<svg")), game);
      if (game === "homebase") await inspect(me.page, "rules-in-steps");
    }
  },
  { size: SMALL_PHONE },
);

inChromium("a note and the last line tried outlast a reload, and are never sent", async ({ me, friend }) => {
  const { answer } = await afterFirstTurns({ me, friend });
  await me.give(friend.run("apply", answer, "H9-G9"));
  await me.fromMenu("Private note");
  await me.page.type("#note", "<b>Bait</b> him");
  await me.press("Done");
  await me.fromMenu("Try moves");
  await me.tapCells("D2-E2 H10-G10");
  const tried = await me.board();
  await me.reload();
  assert.match(await me.text("#notebook"), /<b>Bait<\/b> him[^]*2 moves, after turn 3/);
  await inspect(me.page, "notebook");
  await me.tap('#notebook [data-name="Show"]');
  assert.deepEqual(await me.board(), tried);
  await me.press("Back to the game");

  await me.play("D3-E3");
  const message = await me.send();
  const state = JSON.parse(friend.run("verify", message, "--json"));
  assert.deepEqual(state.riders, []);
  assert.doesNotMatch(message + state.text, /Bait|D2-E2/);
});
