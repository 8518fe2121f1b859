// What a message says, and the ways in which one comes and goes.
import assert from "node:assert/strict";

import { inspect, SIZES } from "./support/browser.js";
import { afterFirstTurns, assertSameGame, invitationFrom, testsIn } from "./support/sitting.js";
import { Terminal } from "./support/terminal.js";

/** @import {Visitor} from "./support/visitor.js" */

const onAPhone = await testsIn("chromium", { size: SIZES.upright });

/** @param {string} name */
function friendCalled(name) {
  const friend = new Terminal();
  friend.run("id", "--name", name);
  return friend;
}

/** @type {(me: Visitor, name: string) => Promise<void>} */
async function saveName(me, name) {
  await me.page.$eval("input#name", (field) => (field.value = ""));
  await me.page.type("#name", name);
  await me.press("Save");
}

onAPhone("names travel both ways, and a line of words goes before the link", async ({ me }) => {
  const ann = friendCalled("<b id=x>Ann");
  await me.open(invitationFrom(ann));
  assert.match(await me.text(), /<b id=x>Ann/);
  await me.play("D1-E1");
  assert.equal(await me.text('[data-name="send"]'), "Send to <b id=x>Ann");
  assert.equal(await me.page.$("#x"), null);
  await inspect(me.page, "name-offered");

  await me.press("Add my name");
  await saveName(me, "You");
  assert.match(await me.dialog("Your name"), /cannot be a name/);
  assert.equal(await me.page.$eval("input#name", (field) => field.value), "You");
  await inspect(me.page, "name-refused");
  await saveName(me, "Zoë");
  await me.reload();
  const answer = await me.send();
  const [words, link] = answer.split("\n");
  assert.equal(words, "Zoë played D1-E1 in Postal Draughtagons. Your turn, <b id=x>Ann.");
  assert.ok(link.startsWith(`${me.address}#pbm1/draughtagons2/`) && answer.length <= 512, answer);
  assert.match(ann.run("show", answer), /Zoë/);
});

onAPhone("a second key with a known name is someone else until I say otherwise", async ({ me }) => {
  await afterFirstTurns({ me, friend: friendCalled("Ann") });
  await me.open(invitationFrom(friendCalled("Ann")));
  await me.play("D1-E1");
  assert.match(await me.text('[data-name="send"]'), /Ann \(someone else/);
  assert.ok(!(await me.sees('[data-name="own-name"]')));
  await inspect(me.page, "namesake");
  await me.press("Who is it?");
  await me.press("Save");
  assert.match(await me.dialog("Name your friend"), /Someone else is called Ann/);
  await inspect(me.page, "same-friend");
  await me.press("It is the same friend");
  assert.equal(await me.text('[data-name="send"]'), "Send to Ann");
  await me.press("Your games");
  assert.doesNotMatch(await me.text("#home"), /someone else/);

  await me.tap(".row");
  await me.fromMenu("Name your friend");
  await me.press("These are different people");
  await me.press("Your games");
  assert.match(await me.text("#home"), /someone else/);
});

onAPhone("a friend with no name is known by their address, also after my move", async ({ me, friend }) => {
  await me.open();
  await me.give(`From: ann@example.org\nMessage-ID: <1@example.org>\n\n${invitationFrom(friend)}\n`, "drop");
  await me.play("D1-E1");
  await me.reload();
  assert.equal(await me.text('[data-name="send"]'), "Send to ann@example.org");
  await me.press("Your games");
  assert.match(await me.text(".row"), /ann@example.org/);
});

onAPhone("two dropped files are both read", async ({ me, friend }) => {
  const [one, other] = [invitationFrom(friend), invitationFrom(friend)];
  await me.open();
  await me.dropFiles(one, other);
  assert.equal((await me.dialog("Several games")).match(/added/g)?.length, 2);

  const third = invitationFrom(friend);
  await me.dropFiles(third.slice(0, 90), third.slice(90));
  await assertSameGame(me, friend, third);
  assert.ok(!(await me.sees("dialog")));
});

onAPhone("a message can be pasted in two parts", async ({ me, friend }) => {
  const invitation = invitationFrom(friend);
  await me.open();
  await me.give(`[10:02] Ann: ${invitation.slice(0, 90)}`);
  assert.match(await me.dialog("That did not work"), /cut off[^]*paste the other part/);
  await inspect(me.page, "second-part");
  await me.give(`[10:03] Ann: ${invitation.slice(90)}`);
  await me.play("D1-E1");
});

onAPhone("a browser that will neither share nor copy is said to", async (sitting) => {
  const { me, friend } = sitting;
  await me.open(invitationFrom(friend));
  await me.play("D1-E1");
  await me.page.evaluate(() => {
    const refuse = () => Promise.reject(new DOMException("No", "NotAllowedError"));
    Object.assign(navigator, { share: refuse });
    Object.assign(navigator.clipboard, { writeText: refuse });
    document.execCommand = () => false;
  });
  await me.tap('[data-name="send"]');
  assert.match(await me.dialog("The game as a message"), /would not share/);
  await me.press("Copy the link");
  assert.match(await me.dialog("The game as a message"), /would not copy/);
  assert.equal(friend.verify(await me.page.$eval("textarea#outbox", (field) => field.value)).turns, 2);
});

onAPhone("a link that a chat would fold is warned of", async (sitting) => {
  const { me, friend } = sitting;
  me.address = me.address.replace("pbm.html", `${"folder/".repeat(30)}pbm.html`);
  await me.open(invitationFrom(friend));
  await me.play("D1-E1");
  assert.match(await me.text("#too-long"), /fold one after 512/);
});

onAPhone("a second tap on Start before the answer starts one game", async ({ me }) => {
  await me.open();
  await me.tap('.tile[data-name="windmills2"]');
  await me.page.$eval('button[data-name="start"]', (start) => [start.click(), start.click()]);
  await me.rest();
  assert.ok(await me.sees("#choices"));
  assert.equal(
    (await me.storedNames()).filter((/** @type {string} */ name) => name.startsWith("games/")).length,
    1,
  );
});
