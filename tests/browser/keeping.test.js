// The page loses no word and no turn, and brings back nothing that the player has put away.
import assert from "node:assert/strict";

import { boxOf, inspect, SIZES } from "./support/browser.js";
import { afterFirstTurns, assertSameGame, invitationFrom, testsIn } from "./support/sitting.js";
import { Terminal } from "./support/terminal.js";

/** @import {Visitor} from "./support/visitor.js" */

const onAPhone = await testsIn("chromium", { size: SIZES.upright });

/** @param {Visitor} me */
async function putAway(me) {
  await me.fromMenu("Put this game away");
  await me.press("Put it away");
}

/** @type {(me: Visitor, selector: string) => Promise<void>} */
async function assertAboveTheFold(me, selector) {
  const [it, notes] = [await boxOf(me.page, selector), await boxOf(me.page, "#notes")];
  assert.ok(
    it.height > 0 && it.bottom <= notes.bottom + 1,
    `${selector} ends at ${it.bottom} of ${notes.bottom}`,
  );
}

onAPhone("another guest's old link brings my own game back", async (sitting) => {
  const { me, friend } = sitting;
  const { invitation, answer } = await afterFirstTurns(sitting);
  await putAway(me);
  await me.open(new Terminal().run("apply", invitation, "D2-E2"));
  await assertSameGame(me, friend, answer);
  assert.ok(!(await me.sees("#choices .pickable")));
  assert.equal(friend.verify(await me.send()).code, friend.verify(answer).code);
});

onAPhone("an old link opens the game as it is now, and says so", async (sitting) => {
  const { me, friend } = sitting;
  const { invitation, answer } = await afterFirstTurns(sitting);
  await me.open(invitation);
  await assertSameGame(me, friend, answer);
  assert.doesNotMatch(await me.text("#table"), /Your turn/);
  assert.match(await me.text(), /old message/);
  await assertAboveTheFold(me, '[data-kind="old-message"]');
  await inspect(me.page, "old-link");
});

onAPhone("a link that is cut in its last part is said to be, and disputes nothing", async (sitting) => {
  const { me, friend } = sitting;
  const reply = friend.run("apply", (await afterFirstTurns(sitting)).answer, "H9-G9");
  await me.open(reply);
  const request = friend.run("takeback", reply, "H10-G10");
  const end = request.indexOf(",end") + ",end".length;
  for (const length of [end + 1, end + 4, end + 40, request.indexOf(",fin") + 3]) {
    await me.open(request.slice(0, length));
    const words = await me.dialog("That did not work");
    assert.match(words, /link or message is cut off/);
    assert.doesNotMatch(words, /rider|,fin/);
    await me.press("Close");
    assert.doesNotMatch(await me.text("#home"), /disputed/i);
  }
  await me.open(request);
  assert.match(await me.text(), /asks to take back turn 3/);

  await me.open(friend.run("resign", reply).slice(0, -20));
  assert.match(await me.text(), /cut off. The moves are fine/);
  assert.doesNotMatch(await me.text(), /rider|,fin|disputed/);
});

onAPhone("a private note is kept however I leave it, and I see that there is one", async (sitting) => {
  const { me } = sitting;
  await afterFirstTurns(sitting);
  assert.ok(!(await me.sees("#note-sign")));
  await me.fromMenu("Private note");
  await me.page.type("#note", "Left flank\n");
  const ways = [
    () => me.page.touchscreen.tap(5, 5),
    () => me.page.evaluate(() => history.back()),
    () => me.page.keyboard.press("Escape"),
    () => me.reload(),
  ];
  for (const [number, leave] of ways.entries()) {
    await me.page.type("#note", `${number}`);
    await me.rest();
    await leave();
    await me.page.waitForFunction(() => !document.querySelector("dialog[open]"));
    await me.page.waitForSelector("#note-sign", { visible: true });
    await me.press("Your private note");
    await me.page.keyboard.down("Control");
    await me.page.keyboard.press("End");
    await me.page.keyboard.up("Control");
  }
  assert.equal(await me.page.$eval("textarea#note", (field) => field.value), "Left flank\n0123");
  const isLeftToTheField = await me.page.$eval("#note", (field) =>
    field.dispatchEvent(new Event("paste", { bubbles: true, cancelable: true })),
  );
  assert.ok(isLeftToTheField);
  await me.press("Done");
  assert.match(await me.text("#notebook"), /Left flank\n0123/);
  await inspect(me.page, "note-sign");
});

onAPhone("a rematch that is put away stays away", async (sitting) => {
  const { me, friend } = sitting;
  const resigned = friend.run("resign", (await afterFirstTurns(sitting)).answer);
  await me.open(resigned);
  await me.press("Rematch");
  await me.answer("Yes");
  await me.press("Your games");
  await me.tap(".row.yours");
  await putAway(me);
  for (let step = 0; step < 5; step += 1) {
    await me.page.evaluate(() => history.back());
    await me.look();
    await me.rest();
    if (await me.sees("#table")) break;
  }
  await assertSameGame(me, friend, resigned);
  await me.open(resigned);
  await me.open();
  assert.deepEqual(
    [await me.sees(".row.yours"), await me.text("#put-away summary")],
    [false, "Games put away: 1"],
  );
});

onAPhone("a second tab follows whatever the first does", async (sitting) => {
  const { me, friend } = sitting;
  const other = await sitting.anotherTab();
  const invitation = invitationFrom(friend);
  await me.open(invitation);
  await other.open(invitation);
  await me.play("D2-E2");
  await other.waitToRead(/not sent yet/);
  await me.fromMenu("Change my move");
  await me.play("D1-E1");
  const answer = await me.send();
  await other.waitToRead(/Send again/, "#actions");
  await assertSameGame(other, friend, answer);

  await other.open(invitation);
  const reply = friend.run("apply", answer, "H9-G9");
  await me.give(reply);
  await other.waitToRead(/H9-G9/);
  const request = friend.run("takeback", reply, "H10-G10");
  await other.open(request);
  await me.waitToRead(/asks to take back turn 3/);
  await me.press("Refuse");
  await other.waitToRead(/take-back is refused/);
  await assertSameGame(other, friend, reply);
});

for (const [choice, decided, told] of [
  ["Agree", /take-back is agreed/, /^I agreed to the take-back and played D2-E2 /],
  ["Refuse", /take-back is refused/, /^I refused the take-back and played D2-E2 /],
]) {
  onAPhone(`both players are told of the decision "${choice}"`, async (sitting) => {
    const [me, asker] = [sitting.me, await sitting.anotherBrowser()];
    await asker.start("draughtagons2");
    await asker.play("H8-G7");
    await me.open();
    await me.give(await asker.send());
    await me.play("D1-E1");
    await asker.give(await me.send());
    await asker.play("H9-G9");
    await me.give(await asker.send());
    await asker.fromMenu("Take back");
    await asker.play("H10-G10");
    await me.give(await asker.send());
    await me.answer(String(choice));
    if (await me.sees('#actions [data-name="cancel"]')) await me.answer("Yes");
    assert.match(await me.text(".card.news"), new RegExp(decided));
    await assertAboveTheFold(me, ".card.news");
    await me.play("D2-E2");
    const message = await me.send();
    assert.match(message, new RegExp(told));
    await asker.give(message);
    assert.match(await asker.text(".card.news"), /has agreed|is refused/);
    await assertAboveTheFold(asker, ".card.news");
    await inspect(asker.page, `take-back-${choice}`);
  });
}

onAPhone("a message says whom it is for, and never by the name that I gave them", async (sitting) => {
  const { me, friend } = sitting;
  friend.run("id", "--name", "Ann");
  await afterFirstTurns(sitting);
  await me.fromMenu("Name your friend");
  await me.page.$eval("input#name", (field) => (field.value = "Slowcoach"));
  await me.press("Save");
  assert.match(await me.send(), /^I played D1-E1 in Postal Draughtagons. Your turn, Ann.\n/);
});
