// The board on a small phone: what it shows, where its buttons stand, and what a finger can do.
import assert from "node:assert/strict";

import { boxOf, photograph, SIZES } from "./support/browser.js";
import { cutWords, freezeAnimations, layoutFaults } from "./support/probes.js";
import { invitationFrom, testsIn } from "./support/sitting.js";

/** @import {Visitor} from "./support/visitor.js" */

const SMALLEST = { ...SIZES.upright, width: 320, height: 568 };
const inChromium = await testsIn("chromium", { size: SIZES.upright });

/** @param {Visitor} me Where the board and each button of the move stand. */
const placesOnScreen = (me) =>
  me.page.$$eval("#window, #actions button", (nodes) =>
    nodes.map((node) => [node.getAttribute("data-name"), node.getBoundingClientRect().toJSON()]),
  );

/** @type {(me: Visitor, name: string) => Promise<void>} */
async function assertNothingIsCut(me, name) {
  await photograph(me.page, name);
  assert.deepEqual([...(await me.page.evaluate(cutWords)), ...(await me.page.evaluate(layoutFaults))], []);
}

/** @type {(me: Visitor, selector: string) => Promise<[number, number]>} */
async function middleOf(me, selector) {
  const { left, top, width, height } = await boxOf(me.page, selector);
  return [left + width / 2, top + height / 2];
}

/** @type {(me: Visitor, from: [number, number], ...stops: [number, number][]) => Promise<void>} */
async function drag(me, from, ...stops) {
  const finger = await me.page.touchscreen.touchStart(...from);
  for (const stop of stops) {
    await finger.move(...stop);
    await me.look();
  }
  await finger.end();
  await me.rest();
}

for (const size of [SIZES.upright, SMALLEST]) {
  inChromium(
    `at ${size.width} the board and the buttons keep their places, and nothing is cut`,
    async ({ me }) => {
      for (const game of ["draughtagons2", "windmills2", "astrologic2", "oflameron", "homebase"]) {
        await me.start(game, "At one device");
        const places = await placesOnScreen(me);
        for (const side of ["#near", "#far"]) {
          assert.match(await me.text(side), /To move/);
          await assertNothingIsCut(me, `${game}-${side.slice(1)}-to-move`);
          await me.chooseTurn();
          await me.chooseSomething();
          await me.chooseTurn();
          assert.deepEqual(await placesOnScreen(me), places, game);
          await assertNothingIsCut(me, `${game}-${side.slice(1)}-chosen`);
          await me.confirm();
          // A field that is dealt at random can end the game at once.
          if (await me.sees("#banner")) break;
          assert.deepEqual(await placesOnScreen(me), places, game);
        }
        await me.fromMenu("Try moves");
        await assertNothingIsCut(me, `${game}-trying`);
      }
      await me.fromMenu("History and replay");
      await assertNothingIsCut(me, "turns");
      assert.ok((await boxOf(me.page, "#turns")).height > 95);
    },
    { size },
  );
}

inChromium("while the other side moves the page says so, and a tap only skips", async ({ me, friend }) => {
  await me.start("homebase", "Alone");
  assert.equal(Math.round((await boxOf(me.page, '#fixtures [aria-label="red-base"] rect')).width / 0.96), 40);
  await me.tap('[data-name="golem"]');
  const places = await placesOnScreen(me);
  const [x, y] = await middleOf(me, '#actions [data-name="confirm"]');
  await me.look();
  await me.page.evaluate(freezeAnimations, true);
  await me.page.touchscreen.tap(x, y);
  await me.page.waitForSelector(".interlude");
  await photograph(me.page, "interlude");
  assert.equal((await me.text()).trim(), "Your opponent is moving…");
  assert.equal(await me.page.$("#actions :enabled"), null);
  assert.deepEqual(await placesOnScreen(me), places);

  await me.page.touchscreen.tap(x, y);
  await me.rest();
  await me.page.evaluate(freezeAnimations, false);
  assert.match(await me.text("#news"), /^You ordered a golem; blue ordered a soldier and moved \d+ units\.$/);
  assert.equal(await me.text("#complaint"), "");
  await me.answer("Pass");
  assert.equal(await me.text("#prompt"), "Pass this turn?");
  await photograph(me.page, "passing");
  await me.page.touchscreen.tap(x, y);
  await me.rest();
  assert.equal(friend.verify(await me.message()).turns, 1);
});

inChromium("an army's reach is in view, and its orders outlast a reload", async ({ me }) => {
  await me.start("homebase", "Alone");
  await me.chooseSomething();
  const view = await boxOf(me.page, "#window");
  const lit = await me.page.$$eval(".lit path", (all) =>
    all.map((it) => it.getBoundingClientRect().toJSON()),
  );
  assert.ok(
    lit.every(
      (it) => it.left >= 0 && it.right <= view.right && it.top >= view.top && it.bottom <= view.bottom,
    ),
  );
  await me.chooseSomething();
  const draft = await me.text("#draft");
  await me.reload();
  assert.equal(await me.text("#draft"), draft);
  assert.ok(await me.sees(".faded"));
});

inChromium("against the bot a move plays at once, until Confirm is turned on", async ({ me, friend }) => {
  await me.start("draughtagons2", "The bot", "Easy");
  assert.match(await me.text("#far"), /Bot \(easy\)/);
  assert.match(await me.text("#near"), /You[^]*Your turn/);
  await me.tapCells("H8-G7");
  await me.waitToRead(/Black/, "#news");
  await me.fromMenu("Turn Confirm on");
  await me.reload();
  await me.chooseTurn();
  assert.equal(friend.verify(await me.message()).turns, 2);
});

inChromium("a ring turns and a marker slides under a finger", async ({ me }) => {
  await me.start("astrologic2", "At one device");
  const [x, y] = await middleOf(me, "#ring2");
  const top = y - ((await boxOf(me.page, "#ring2")).height / 2) * 0.92;
  await drag(me, [x, top], [x + 50, top]);
  assert.match(await me.text("#draft"), /^Not played yet: ring B clockwise/);
  await me.confirm();
  assert.ok(await me.sees(".barred"));
  assert.ok(await me.page.$('[data-name="left"]:disabled'));

  await me.start("oflameron", "Alone");
  // The field decides where the marker starts, so the finger goes between two of the other cells.
  const cells = await me.page.$$eval("#choices .lit", (all) => all.map((it) => it.getAttribute("data-cell")));
  const [from, to] = [cells[4], cells[1]];
  await drag(me, await middleOf(me, `[data-cell="${from}"]`), await middleOf(me, `[data-cell="${to}"]`));
  assert.equal((await me.text("#draft")).split("\n")[0], `Not played yet: ${to}`);
});

inChromium("Back closes a dialog and then the history before it leaves the game", async ({ me, friend }) => {
  async function goBack() {
    await me.page.evaluate(() => history.back());
    await me.look();
    await me.rest();
  }
  await me.open();
  await me.give(invitationFrom(friend));
  await me.fromMenu("History and replay");
  await me.press("Rules");
  await goBack();
  assert.deepEqual([await me.sees("dialog"), await me.sees("#turns")], [false, true]);
  await goBack();
  assert.deepEqual([await me.sees("#turns"), await me.sees("#table")], [false, true]);
  await me.press("Menu");
  await me.press("Close");
  await goBack();
  assert.ok(await me.sees("#home"));
});

inChromium("the keyboard's cursor shows as soon as Tab reaches the board", async ({ me, friend }) => {
  await me.open(invitationFrom(friend));
  const display = () => me.page.$eval(".cursor", (cursor) => getComputedStyle(cursor).display);
  assert.equal(await display(), "none");
  do await me.page.keyboard.press("Tab");
  while (!(await me.page.$("#window:focus")));
  assert.equal(await display(), "inline");
});
