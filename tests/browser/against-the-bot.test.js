// A game that goes to nobody: taking moves back, ending a turn, and what the page spares its player.
import assert from "node:assert/strict";

import { inspect, photograph, SIZES } from "./support/browser.js";
import { cutWords, freezeAnimations } from "./support/probes.js";
import { testsIn } from "./support/sitting.js";

/** @import {Sitting} from "./support/sitting.js" */
/** @import {Terminal} from "./support/terminal.js" */

const inChromium = await testsIn("chromium", { size: SIZES.upright });

/** @type {(sitting: Pick<Sitting, "me" | "friend">, log: string) => Promise<void>} With the key that began it, so that the dice are known. */
async function takeOver({ me, friend }, log) {
  await me.open();
  await me.give(friend.run("id", "--export"));
  await me.tap("dialog .primary");
  await me.open(log);
}

/** @type {(friend: Terminal, log: string) => string[]} */
const movesOf = (friend, log) => JSON.parse(friend.run("moves", log, "--json"));

inChromium(
  "moves are taken back one by one, and stay so after a reload",
  async ({ me, friend, anotherTab }) => {
    await me.start("draughtagons2", "The bot", "Easy");
    const start = await me.board();
    await me.tapCells("H8-G7");
    const afterOne = await me.board();
    await me.tapCells("I9-H8");
    await inspect(me.page, "bot-game");
    const other = await anotherTab();
    await other.open();
    await other.tap(".row");
    await other.fromMenu("History and replay");
    await me.answer("Take back");
    assert.deepEqual(await me.board(), afterOne);
    await other.press("Back to the game");
    await other.waitToRead(/^2\. black/, "#moves li:last-child");
    assert.match(await me.text("#news"), /^Your move is taken back\./);
    await me.answer("Take back");
    await me.reload();
    assert.deepEqual(await me.board(), start);
    await me.tapCells("H8-H7");
    assert.match(friend.run("history", await me.message()), /1\. white H8-H7[^]*2\. black/);
  },
);

inChromium(
  "the place of Undo never turns a ring, and every game's buttons fit",
  async ({ me }) => {
    for (const game of ["draughtagons2", "astrologic2", "homebase", "homebase2"]) {
      await me.start(game, "The bot");
      const first = await me.page.$eval("#actions button", (button) => button.dataset.name);
      assert.ok(first === "undo" || first === "restart", game);
      await inspect(me.page, `bot-${game}`);
      assert.deepEqual(await me.page.evaluate(cutWords), []);
      await me.fromMenu("Try moves");
      assert.equal(await me.page.$('#actions > :first-child[data-name="left"]'), null);
    }
  },
  { size: { ...SIZES.upright, width: 320, height: 568 } },
);

for (const game of ["homebase", "homebase2"]) {
  inChromium(`the last order of a turn of ${game} waits for the player to end it`, async ({ me, friend }) => {
    await me.start(game, "The bot", "Easy");
    await me.tap('[data-name="golem"]');
    while (await me.page.$('[data-name="next"]:enabled')) {
      // A screen reader's click reaches a cell wherever the map is scrolled to.
      await me.page.$eval("#choices .lit.free", (cell) =>
        cell.dispatchEvent(new MouseEvent("click", { bubbles: true })),
      );
      await me.rest();
      await me.answer("Next unit");
    }
    assert.match(await me.text("#prompt"), /Confirm to end your turn/);
    assert.equal(friend.verify(await me.message()).turns, 0);
    await me.confirm();
    assert.equal(friend.verify(await me.message()).turns, 2);
  });
}

inChromium("my own fight is told as mine", async ({ me, friend }) => {
  let log = friend.run("new", "homebase", "--vs", "bot", "--level", "easy", "--seed", "1");
  const attack = () => movesOf(friend, log).find((move) => move.includes("x"));
  while (!attack()) log = friend.answer(log);
  const [unit, ...rest] = attack()?.match(/[A-Z]+\d+/g) ?? assert.fail();
  await takeOver({ me, friend }, log);
  for (const cell of [unit, rest.at(-1)]) {
    await me.page.$$eval(`#choices [data-cell="${cell}"]`, ([node]) =>
      node?.dispatchEvent(new MouseEvent("click", { bubbles: true })),
    );
    await me.rest();
  }
  await me.look();
  await me.page.evaluate(freezeAnimations, true);
  await me.page.keyboard.press("c");
  await me.page.waitForSelector(".interlude");
  assert.equal(await me.text("#prompt"), "First your attack is fought, and then the bot moves…");
  assert.doesNotMatch(await me.text("#far"), /moving/i);
  await me.tap("#skip");
  assert.match(await me.text("#news"), /^You (took|lost) a \w+; blue /);
});

inChromium("a player who can only pass is not made to", async ({ me, friend }) => {
  let log = friend.run("new", "windmills2", "--vs", "bot", "--seed", "1");
  // Sun plays so badly that it has no piece left, while moon still has some to place.
  for (let move; (move = movesOf(friend, log)[0]) !== "pass";)
    log = friend.run("apply", log, move, "--nodes", "300");
  await takeOver({ me, friend }, log);
  await me.answer("Pass");
  assert.match(await me.text("#news"), /^You had no move, so you passed \d+ times\./);
  assert.notDeepEqual(movesOf(friend, await me.message()), ["pass"]);
});

inChromium("Oflameron opens with a safe move, and asks before staying loses", async ({ me, friend }) => {
  const log = friend.run("new", "oflameron", "--solo", "--seed", "8");
  assert.match(friend.run("try", log, "E5"), /fell below 0/);
  await takeOver({ me, friend }, log);
  assert.equal(await me.text("#prompt"), "Choose where to start.");
  await me.answer("Confirm");
  assert.equal(await me.sees("#banner"), false);

  await me.open(friend.run("apply", friend.run("new", "oflameron", "--solo", "--seed", "16"), "E5"));
  assert.match(await me.text("#prompt"), /^Staying here ends the game/);
  await me.answer("Confirm");
  assert.equal(await me.text("#prompt"), "Stay where you are?");
  await photograph(me.page, "staying");
  await me.answer("No");
  assert.equal(await me.sees("#banner"), false);
});
