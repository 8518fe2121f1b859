// The board on a laptop: the list of moves, and whole turns by keyboard alone.
import assert from "node:assert/strict";

import { boxOf, inspect, SIZES } from "./support/browser.js";
import { afterFirstTurns, invitationFrom, testsIn } from "./support/sitting.js";

/** @import {KeyInput} from "puppeteer-core" */
/** @import {Visitor} from "./support/visitor.js" */

const inChromium = await testsIn("chromium");

/** @param {Visitor} me The id, name or words of what has the focus, if that can be seen. */
const focusOf = (me) =>
  me.page.evaluate(() => {
    const node = /** @type {HTMLElement} */ (document.activeElement);
    return (
      node !== document.body && node.checkVisibility() && (node.id || node.dataset.name || node.innerText)
    );
  });

/** @type {(me: Visitor, wanted: string) => Promise<void>} */
async function tabTo(me, wanted) {
  for (let presses = 0; (await focusOf(me)) !== wanted; presses += 1) {
    assert.ok(presses < 40, `Tab does not reach ${wanted}`);
    await me.page.keyboard.press("Tab");
  }
}

/** @type {(me: Visitor, keys: KeyInput[], focus: string) => Promise<void>} */
async function leadsTo(me, keys, focus) {
  await me.look();
  await me.type(...keys);
  assert.equal(await focusOf(me), focus, keys.join());
}

/** @type {KeyInput[]} */
const SOME_MOVE = ["n", "Enter", "n", "Enter"];

inChromium("the moves are listed beside the board, and one opens the history there", async (sitting) => {
  const { me, friend } = sitting;
  const { answer } = await afterFirstTurns(sitting);
  await me.give(friend.run("apply", answer, "H9-G9"));
  assert.deepEqual((await me.text("#moves")).split("\n"), [
    "1. white H8-G7",
    "2. black D1-E1",
    "3. white H9-G9",
  ]);
  assert.ok((await boxOf(me.page, "#moves")).bottom <= (await boxOf(me.page, "#actions")).top + 1);
  await inspect(me.page, "moves");
  await me.press("2. black");
  assert.equal(await me.text("#count"), "2 / 3");
  await me.press("Back to the game");
  await me.page.setViewport({ ...SIZES.desk, width: 360, height: 640 });
  assert.equal(await me.sees("#moves"), false);
});

inChromium(
  "the focus follows a turn with a friend, from the board to Send and back",
  async ({ me, friend }) => {
    await me.open(invitationFrom(friend));
    await leadsTo(me, SOME_MOVE, "window");
    await tabTo(me, "undo");
    await leadsTo(me, ["Enter", "n", "Enter"], "window");
    await tabTo(me, "confirm");
    await leadsTo(me, ["Enter"], "send");
    const sent = await me.caught(() => me.type("Enter"));
    assert.equal(await focusOf(me), "send");
    await me.give(friend.run("apply", sent, "H9-G9"));
    assert.equal(await focusOf(me), "window");

    await leadsTo(me, ["h"], "play");
    await leadsTo(me, ["ArrowLeft", "Escape"], "window");
    await leadsTo(me, ["?", "Escape"], "window");
    for (const [entry, keys] of /** @type {[string, KeyInput[]][]} */ ([
      ["try", [...SOME_MOVE, "Escape"]],
      ["resign", ["Escape"]],
    ])) {
      await tabTo(me, "more");
      await me.type("Enter");
      await tabTo(me, entry);
      await leadsTo(me, ["Enter"], "window");
      await leadsTo(me, keys, "window");
    }
    await leadsTo(me, SOME_MOVE, "window");
    await leadsTo(me, ["Enter"], "send");
  },
);

inChromium("the focus stays on the board while the bot answers", async ({ me, friend }) => {
  await me.start("draughtagons2", "The bot", "Easy");
  await leadsTo(me, SOME_MOVE, "window");
  await tabTo(me, "take_back");
  await leadsTo(me, ["Enter"], "window");
  await leadsTo(me, SOME_MOVE, "window");
  assert.equal(friend.verify(await me.message()).turns, 2);

  await me.start("homebase", "The bot", "Easy");
  await tabTo(me, "golem");
  await leadsTo(me, ["Enter"], "window");
  await tabTo(me, "confirm");
  await leadsTo(me, ["Enter"], "window");
  assert.match(await me.text("#moves"), /2\. blue/);
});
