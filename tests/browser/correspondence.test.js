// All that two friends do besides moving: draws, resigning, trying out, promises, take-backs and rematches.
import assert from "node:assert/strict";

import { boxOf, inspect, SIZES } from "./support/browser.js";
import { afterFirstTurns, assertSameGame, invitationFrom, testsIn } from "./support/sitting.js";

const inChromium = await testsIn("chromium", { size: SIZES.upright });

inChromium("a draw is offered each way, and a rematch changes sides", async ({ me, friend }) => {
  await me.open(invitationFrom(friend));
  await me.fromMenu("Offer draw");
  await me.play("D1-E1");
  const offer = await me.send();
  assert.match(friend.run("history", offer), /D1-E1\+offer/);

  const declined = friend.run("apply", offer, "H9-G9");
  await me.give(declined);
  await me.play("D2-E2");
  await me.give(friend.run("apply", await me.send(), "H10-G10+offer"));
  assert.match(await me.text(), /offers a draw/);
  await me.press("Accept draw");
  await me.answer("Yes");
  const drawn = friend.verify(await me.send());
  assert.equal(drawn.result, "draw");
  assert.match(await me.text("#headline"), /draw/i);

  await me.press("Rematch");
  await me.answer("Yes");
  assert.match(await me.text("#seat"), /You are white/);
  await me.play("H8-G7");
  const rematch = friend.verify(friend.run("apply", await me.send(), "D1-E1"));
  assert.notEqual(rematch.id, drawn.id);
});

inChromium("the page resigns out of turn, but only after a yes", async (sitting) => {
  const { me, friend } = sitting;
  const { answer } = await afterFirstTurns(sitting);
  await me.fromMenu("Resign");
  await me.answer("No");
  assert.equal(await me.send(), answer);
  await me.fromMenu("Resign");
  await me.answer("Yes");
  assert.match(await me.text("#banner"), /defeat/i);
  assert.equal(friend.verify(await me.send()).result, "white");
});

inChromium("a friend's resignation out of turn is a victory", async (sitting) => {
  const { me, friend } = sitting;
  const { answer } = await afterFirstTurns(sitting);
  await me.give(friend.run("resign", friend.run("apply", answer, "H9-G9")));
  assert.match(await me.text("#banner"), /victory/i);
  await me.press("Your games");
  assert.match(await me.text(".row.over"), /You won/);
  assert.match(await me.text("#standings"), /You\s+1\s+0\s+0\s+Player \w+\s+0\s+0\s+1/);
});

inChromium("moves that are tried out are not played", async ({ me, friend }) => {
  const invitation = invitationFrom(friend);
  await me.open(invitation);
  await me.fromMenu("Try moves");
  await me.tapCells("D1-E1 H9-G9");
  assert.match(await me.text("#mode"), /Nothing is played/);
  assert.equal((await me.board()).G9, "white-man");
  await me.press("Earlier");
  assert.equal((await me.board()).G9, undefined);
  await me.press("Back to the game");
  await assertSameGame(me, friend, invitation);
  assert.equal(friend.verify(await me.message()).turns, 1);
});

inChromium("trying says whose move it is, and every way back leads to the game", async ({ me, friend }) => {
  await me.open(invitationFrom(friend));
  assert.doesNotMatch(await me.text(), /null|undefined/);
  const waysBack = [
    () => me.tap("#actions .primary"),
    () => me.tap("#leave"),
    () => me.type("Escape"),
    () => me.page.evaluate(() => history.back()),
  ];
  for (const goBack of waysBack) {
    await me.fromMenu("Try moves");
    assert.match(await me.text("#prompt"), /^Try a move for yourself \(black\)/);
    await me.tapCells("D1-E1");
    assert.match(await me.text("#prompt"), /^Try a move for your opponent \(white\)/);
    await goBack();
    await me.page.waitForSelector('#table[data-activity="play"]:not([hidden])');
    await me.rest();
    assert.equal((await me.board()).E1, undefined);
  }
});

inChromium("conditional moves are kept each way", async (sitting) => {
  const { me, friend } = sitting;
  const { answer } = await afterFirstTurns(sitting);
  await me.give(friend.run("apply", answer, "H9-G9", "--if", "D2-E2,H10-G10"));
  assert.match(await me.text("#lines"), /If you move from D2 to E2, white moves from H10 to G10\./);
  await me.play("D2-E2");
  assert.match(await me.text(), /conditional move ready/);

  await me.fromMenu("Try moves");
  await me.tapCells("D3-E3 H11-G11 E1-F1");
  await inspect(me.page, "conditional-tried");
  await me.press("Send as conditional");
  assert.ok((await boxOf(me.page, "#details")).bottom <= (await boxOf(me.page, "#notes")).bottom);
  const condition = /If white moves from H11 to G11, you move from E1 to F1\./;
  assert.match(await me.text(), condition);
  assert.match(await me.text(), /You move from D3 to E3 now[^]*played for you[^]*cannot take it back/);
  await inspect(me.page, "conditional-asked");
  await me.answer("Yes");
  assert.match(await me.text("#lines"), condition);
  await inspect(me.page, "conditional-made");
  const reply = friend.run("apply", await me.send(), "H11-G11");
  assert.match(friend.run("history", reply), /8\. black +E1-F1/);
});

inChromium("the page asks to take a move back, and pbm agrees", async (sitting) => {
  const { me, friend } = sitting;
  const { answer } = await afterFirstTurns(sitting);
  await me.give(friend.run("apply", answer, "H9-G9"));
  await me.play("D2-E2");
  friend.run("show", await me.send());
  await me.fromMenu("Take back");
  await me.play("D3-E3");
  const agreed = friend.run("takeback", await me.send(), "--agree");
  const reply = friend.run("apply", agreed, "H10-G10");
  await me.give(reply);
  await assertSameGame(me, friend, reply);
  assert.equal((await me.board()).E2, undefined);
  await me.play("D2-E2");
});

for (const [choice, cell] of [
  ["Agree", "G10"],
  ["Refuse", "G9"],
]) {
  inChromium(`pbm asks to take a move back, and the page says "${choice}"`, async (sitting) => {
    const { me, friend } = sitting;
    const { answer } = await afterFirstTurns(sitting);
    const regretted = friend.run("apply", answer, "H9-G9");
    await me.give(regretted);
    await me.give(friend.run("takeback", regretted, "H10-G10"));
    assert.match(await me.text(), /moved from H9 to G9, and want to move from H10 to G10 instead/);
    await me.press(choice);
    if (choice === "Agree") await me.answer("Yes");
    await me.play("D2-E2");
    const reply = friend.run("apply", await me.send(), "H11-G11");
    assert.equal(friend.verify(reply).board[cell], "white-man");
  });
}

inChromium("the history replays the game, and leaves a move under way alone", async (sitting) => {
  const { me, friend } = sitting;
  const { invitation, answer } = await afterFirstTurns(sitting);
  await me.give(friend.run("apply", answer, "H9-G9"));
  await me.tapCells("D2-E2");
  await me.fromMenu("History and replay");
  assert.equal(await me.text("#count"), "3 / 3");
  await me.press("Previous turn");
  await me.press("Previous turn");
  assert.deepEqual(await me.board(), friend.verify(invitation).board);
  await me.press("Play");
  await me.waitToRead(/3 \/ 3/, "#count");
  await me.press("Back to the game");
  await me.confirm();
  assert.match(friend.run("history", await me.send()), /D2-E2/);
});

inChromium("a mailbox of games fills the list, and one can be put away", async ({ me, friend }) => {
  const games = [invitationFrom(friend), invitationFrom(friend)];
  const replies = [];
  for (const game of games) {
    await me.open(game);
    await me.play("D1-E1");
    replies.push(friend.run("apply", await me.send(), "H9-G9"));
  }
  await me.give(replies.join("\n\nAnd the other one:\n"));
  assert.equal((await me.dialog("Several games")).match(/brought up to date/g)?.length, 2);
  await me.press("Close");
  assert.equal((await me.page.$$(".row.yours")).length, 2);
  await me.tap(".row.yours");
  await me.fromMenu("Put this game away");
  await me.press("Put it away");
  assert.equal((await me.page.$$("section .row")).length, 1);
  assert.equal((await me.page.$$("#put-away .row")).length, 1);
});
