// Each player is told where a game stands, on the board and in the list, also after a reload.
import assert from "node:assert/strict";

import { SIZES } from "./support/browser.js";
import { afterFirstTurns, invitationFrom, testsIn } from "./support/sitting.js";

/** @import {Visitor} from "./support/visitor.js" */

const inChromium = await testsIn("chromium", { size: SIZES.upright });

/** @type {(visitor: Visitor, truth: RegExp, falsehood: RegExp) => Promise<void>} Before and after a reload. */
async function assertTold(visitor, truth, falsehood) {
  for (const isReloaded of [false, true]) {
    if (isReloaded) await visitor.reload();
    const words = await visitor.text("#table");
    assert.match(words, truth);
    assert.doesNotMatch(words, falsehood);
  }
}

/** @param {Visitor} visitor */
async function listOf(visitor) {
  await visitor.open();
  return visitor.text("#home");
}

inChromium("three people get through a group invitation and a refused take-back", async (sitting) => {
  const [ann, bob, cy] = [sitting.me, await sitting.anotherBrowser(), await sitting.anotherBrowser()];
  await ann.start("draughtagons2");
  assert.equal(await ann.sees('[data-name="send"]'), false);
  await ann.play("H8-G7");
  const invitation = await ann.send();
  const answers = [];
  for (const friend of [bob, cy]) {
    await friend.open();
    await friend.give(invitation);
    await friend.play(friend === bob ? "D1-E1" : "D2-E2");
    answers.push(await friend.send());
  }

  // Everyone in the group sees every message.
  await bob.give(answers[1]);
  await assertTold(bob, /whichever of you gets a reply/, /key is not here|backup|watching/i);
  for (const answer of answers) await ann.give(answer);
  await assertTold(ann, /has answered your invitation too/, /does not fit|key is not here/);
  await ann.play("H9-G9");
  const regretted = await ann.send();
  await bob.give(regretted);
  await assertTold(bob, /You are black/, /Someone else|key is not here/);
  await cy.give(regretted);
  await assertTold(
    cy,
    /accepted this invitation before you/,
    /friend's turn|key is not here|Send again|Open reply/,
  );
  assert.match(await listOf(cy), /Closed: someone else accepted first/);
  assert.equal(await cy.sees("#standings"), false);

  await ann.fromMenu("Take back");
  await ann.play("H10-G10");
  await assertTold(ann, /take-back request is not sent yet/, /Until your friend agrees/);
  await bob.give(await ann.send());
  await assertTold(ann, /Until your friend agrees/, /not sent yet/);
  await bob.press("Refuse");
  await assertTold(bob, /take-back is refused/, /asks to take/i);
  await bob.play("D2-E2");
  await ann.give(await bob.send());
  await assertTold(ann, /Your take-back is refused/, /Until your friend agrees/);
  assert.equal((await ann.board()).G9, "white-man");

  await ann.press("Start a game with them");
  await ann.answer("Yes");
  await ann.play("H8-G7");
  await cy.give(await ann.send());
  await assertTold(cy, /this is a new game for you/, /closed|rematch/);
  await cy.play("D1-E1");
  await ann.give(await cy.send());
  assert.doesNotMatch(await listOf(ann), /someone else answered/);
  assert.equal((await ann.page.$$(".row.yours")).length, 2);
});

inChromium(
  "a turn that is not sent comes first, can be changed, and leads to the next game",
  async (sitting) => {
    const { me, friend } = sitting;
    await me.open(invitationFrom(friend));
    await me.open(invitationFrom(friend));
    await me.play("D2-E2");
    assert.match(await listOf(me), /Not sent yet[^]*Invitations[^]*Start a game/i);
    const pictures = await me.page.$$eval(".row img", (images) => images.map(({ src }) => src));
    assert.equal(new Set(pictures).size, 2);

    await me.tap(".row");
    await me.fromMenu("Change my move");
    await me.play("D1-E1");
    const history = friend.run("history", await me.send());
    assert.match(history, /D1-E1/);
    assert.doesNotMatch(history, /take-back/);
    await me.waitToRead(/Next game/);
    await me.press("Next game");
    await me.press("Decline");
    assert.match(await listOf(me), /Waiting for a reply/i);
    assert.doesNotMatch(await me.text("#home"), /Not sent yet|Invitations/i);
  },
);

inChromium("a game that is put away keeps its result, and can be seen", async (sitting) => {
  const { me, friend } = sitting;
  const { answer } = await afterFirstTurns(sitting);
  await me.give(friend.run("resign", answer));
  await me.fromMenu("Put this game away");
  await me.press("Put it away");
  assert.equal(await me.sees(".row"), false);
  assert.match(await me.text("#standings"), /You\s+1\s+0\s+0/);
  await me.tap("#put-away summary");
  await me.tap(".row");
  assert.match(await me.text("#banner"), /victory/i);
});
