// Every screen at every size, light and dark: axe-core finds nothing, and a finger can work it.
import assert from "node:assert/strict";

import { assertBoardHasMostOfTheScreen, inspect, prefer, SIZES } from "./support/browser.js";
import { invitationFrom, testsIn } from "./support/sitting.js";

/** @import {Visitor} from "./support/visitor.js" */

const inChromium = await testsIn("chromium");

/** @type {(me: Visitor, name: string) => Promise<void>} */
async function inspectTable(me, name) {
  await assertBoardHasMostOfTheScreen(me.page);
  await inspect(me.page, name);
}

/** @type {(me: Visitor, name: string) => Promise<void>} */
async function inspectDialog(me, name) {
  await inspect(me.page, name);
  await me.press("Close");
}

for (const [shape, size] of Object.entries(SIZES)) {
  inChromium(
    `${shape}: from an invitation to a victory`,
    async ({ me, friend, anotherBrowser }) => {
      await me.open(invitationFrom(friend));
      await inspectTable(me, "invited");
      await me.tapCells("D4");
      await inspectTable(me, "picked");
      await me.play("E5");
      await inspectTable(me, "to-send");
      const answer = await me.send();
      await me.press("Open reply");
      await inspectDialog(me, "inbox");
      await me.give("Hello");
      await inspectDialog(me, "refusal");

      const reply = friend.run("apply", answer, "H9-G9+offer");
      await me.give(reply);
      await inspectTable(me, "draw-offered");
      await me.press("Menu");
      await inspectDialog(me, "menu");
      await me.press("Rules");
      await me.tap("dialog summary");
      await inspectDialog(me, "rules");
      await me.fromMenu("Show as a message");
      await inspectDialog(me, "outbox");
      await me.fromMenu("Your player key");
      await inspectDialog(me, "seat");
      await me.fromMenu("Resign");
      await inspectTable(me, "question");
      await me.answer("No");
      await me.fromMenu("Try moves");
      await me.tapCells("D1-E1 H10-G10 D2-E2");
      await inspectTable(me, "trying");
      await me.press("Back to the game");
      await me.fromMenu("History and replay");
      await inspectTable(me, "history");
      await me.give(friend.run("resign", reply));
      await inspectTable(me, "victory");
      await me.give(invitationFrom(friend));
      await me.play("D4-E5");
      await me.press("Your games");
      await inspect(me.page, "home");

      const stranger = await anotherBrowser();
      await stranger.open(reply);
      await inspectTable(stranger, "no-seat");
    },
    { size },
  );

  inChromium(
    `${shape}: the other boards`,
    async ({ me, friend }) => {
      await me.open("new=homebase");
      await inspect(me.page, "setup");
      for (const game of ["windmills2", "oflameron", "homebase"]) {
        await me.open(friend.invite(game));
        await me.chooseSomething();
        await inspectTable(me, game);
      }
      await me.start("astrologic2", "At one device");
      await me.chooseTurn();
      await inspectTable(me, "astrologic2");
      await me.start("oflameron", "Against the clock");
      await inspectTable(me, "timed");
    },
    { size },
  );
}

inChromium("a screen reader is told the board, and can move on it", async ({ me, friend }) => {
  await me.open(invitationFrom(friend));
  assert.match(await me.text("#contents"), /black man: A1, .* white man: G7, /);
  for (const label of ["D1, black man, pick", "E1, go here"]) {
    // A screen reader's click comes with no pointer.
    await me.page.$eval(`[role="button"][aria-label="${label}"]`, (cell) =>
      cell.dispatchEvent(new MouseEvent("click", { bubbles: true })),
    );
    await me.rest();
  }
  await me.confirm();
  assert.match(friend.run("history", await me.send()), /D1-E1/);
});

inChromium(
  "with reduced motion a piece does not glide",
  async ({ me, friend }) => {
    await prefer(me.page, "reduced-motion", "reduce");
    await me.open(invitationFrom(friend));
    await me.tapCells("D1");
    await me.page.evaluate(() => (Animation.prototype.play = Animation.prototype.pause));
    await me.page.click('[data-cell="E1"] path');
    await me.page.waitForSelector("#moving > *");
    const poses = await me.page.evaluate(() =>
      document.getAnimations().map(({ effect }) => {
        const keyframes = /** @type {KeyframeEffect} */ (effect).getKeyframes();
        return new Set(keyframes.map(({ transform }) => transform)).size;
      }),
    );
    assert.deepEqual(poses, [1]);
  },
  { isHurried: false },
);
