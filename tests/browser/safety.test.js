// Nothing is lost, and nobody is let in.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import { afterFirstTurns, assertSameGame, correspond, invitationFrom, testsIn } from "./support/sitting.js";
import { scratchFolder, Terminal } from "./support/terminal.js";

const inChromium = await testsIn("chromium");
const inFirefox = await testsIn("firefox");

inChromium("a link signs nothing, and a reload loses only the preview", async ({ me, friend }) => {
  const invitation = invitationFrom(friend);
  await me.open(invitation);
  await me.tapCells("D2-E2");
  await me.reload();
  assert.deepEqual(await me.storedNames(), [`games/${friend.verify(invitation).id}.json`]);
  await assertSameGame(me, friend, invitation);

  await me.play("D1-E1");
  await me.reload();
  assert.match(friend.run("history", await me.send()), /D1-E1/);
});

for (const inBrowser of [inChromium, inFirefox]) {
  inBrowser("two tabs cannot sign two turns", async ({ me, friend, anotherTab }) => {
    const invitation = invitationFrom(friend);
    const other = await anotherTab();
    // A tab that has been frozen gets no word from the others.
    await other.page.evaluateOnNewDocument(() => (BroadcastChannel.prototype.addEventListener = () => {}));
    await other.open(invitation);
    await other.tapCells("D2-E2");
    await me.open(invitation);
    await me.play("D1-E1");
    const answer = await me.send();

    await other.confirm();
    assert.match(await other.dialog("That did not work"), /answered this already/);
    await other.press("Close");
    assert.equal(await other.send(), answer);
    // Firefox logs a refusal as an error, although the page has dealt with it.
    assert.ok(other.faults.splice(0).every((fault) => fault.includes("answered this already")));
  });
}

inChromium("a turn that cannot be stored is not given out", async (sitting) => {
  const { me, friend } = sitting;
  const reply = friend.run("apply", (await afterFirstTurns(sitting)).answer, "H9-G9");
  await me.give(reply);
  await me.tapCells("D2-E2");
  await me.page.evaluate(() => {
    IDBObjectStore.prototype.put = /** @type {any} */ (
      /** @this {IDBObjectStore} */
      function () {
        this.transaction.abort();
      }
    );
  });
  await me.confirm();
  assert.match(await me.dialog("That did not work"), /storage has failed/);
  await me.press("Close");
  assert.equal(friend.verify(await me.message()).turns, 3);
  await me.reload();
  await me.play("D3-E3");
});

inChromium("where nothing can be stored, the page says so and still plays", async (sitting) => {
  const { me, friend } = sitting;
  await me.page.evaluateOnNewDocument(() => {
    indexedDB.open = () => {
      throw new DOMException("Storage is turned off", "SecurityError");
    };
  });
  await me.open(invitationFrom(friend));
  assert.match(await me.text(), /store nothing/);
  await me.play("D1-E1");
  assert.equal(friend.verify(await me.send()).turns, 2);
  const terminal = new Terminal();
  terminal.run("restore", await me.saveBackup());
  assert.match(terminal.run("list"), /draughtagons/i);
});

inChromium("a seat with sealed dice moves to the terminal and back in mid-game", async (sitting) => {
  const { me, friend, anotherBrowser } = sitting;
  const fromPage = await correspond(sitting, ["homebase"], 2);
  assert.equal(friend.verify(fromPage).dice, "sealed");

  const terminal = new Terminal();
  terminal.run("restore", await me.saveBackup());
  const fromTerminal = terminal.answer(friend.answer(fromPage));
  const backup = join(scratchFolder(), "backup.json");
  terminal.run("backup", backup);

  const phone = await anotherBrowser();
  await phone.open(friend.answer(fromTerminal));
  assert.match(await phone.text(), /your player key is not here/);
  assert.ok(!(await phone.mayConfirm()));
  await phone.press("Bring my player key here");
  await phone.chooseFile("Restore a backup", backup);
  await phone.dialog("Restored");
  await phone.press("Close");
  await phone.playTurn();
  const last = friend.answer(await phone.send());
  assert.equal(friend.verify(last).turns, friend.verify(fromPage).turns + 5);
});

inChromium(
  "a backup that comes as a message is restored only when asked, and only whole",
  async (sitting) => {
    const { me, friend } = sitting;
    invitationFrom(friend);
    const backup = join(scratchFolder(), "backup.json");
    friend.run("backup", backup);
    const text = readFileSync(backup, "utf8");
    await me.open();
    await me.give(text, "drop");
    assert.match(await me.dialog("That is a backup"), /only if it is your own/);
    await me.press("Close");

    writeFileSync(backup, text.slice(0, -40));
    await me.press("Your player key");
    await me.chooseFile("Restore a backup", backup);
    assert.match(await me.dialog("That did not work"), /not a whole backup/);
    assert.deepEqual(await me.storedNames(), []);
  },
);

inChromium("old, forked and damaged messages get their verdicts, and change nothing", async (sitting) => {
  const { me, friend } = sitting;
  const { invitation, answer } = await afterFirstTurns(sitting);
  const reply = friend.run("apply", answer, "H9-G9");
  await me.give(reply);

  /** @type {[string, RegExp][]} */
  const refusals = [
    ["See you on Friday!", /no game in that/],
    [reply.slice(0, -30), /cut off/],
    [reply.replace("H9-G9", "H9-G8"), /changed since it was played/],
  ];
  for (const [message, verdict] of refusals) {
    await me.give(message);
    const words = await me.dialog("That did not work");
    assert.match(words, verdict);
    assert.doesNotMatch(words, /\b(key|seal|log)\b/i);
    await me.press("Close");
    await assertSameGame(me, friend, reply);
  }

  /** @type {[string, RegExp][]} */
  const overtaken = [
    [invitation, /old message/],
    [friend.run("apply", answer, "H10-G10", "--amend"), /two different moves for turn 3/],
  ];
  for (const [message, verdict] of overtaken) {
    await me.open(message);
    assert.match(await me.text(), verdict);
    await assertSameGame(me, friend, reply);
  }
});

inChromium("names and pasted words stay text", async (sitting) => {
  const { me } = sitting;
  await afterFirstTurns(sitting);
  await me.give(`<img id=stray src=x.png> pbm1/<b id=stray>/,end`);
  await me.press("Close");
  await me.fromMenu("Name your friend");
  await me.page.type("#name", "<b id=stray>");
  await me.press("Save");
  assert.equal(await me.page.$("#stray"), null);
  await me.reload();
  await me.fromMenu("Name your friend");
  await me.page.$eval("input#name", (field) => field.select());
  await me.page.type("#name", "Ann");
  await me.press("Save");
  await me.press("Your games");
  assert.match(await me.text(".row"), /Black against Ann/);
});

inChromium("the page may not use the network, even to reach its own host", async ({ me }) => {
  await me.open();
  const directive = await me.page.evaluate(
    (address) =>
      new Promise((resolve) => {
        addEventListener("securitypolicyviolation", (event) => resolve(event.effectiveDirective));
        fetch(address).then(
          () => resolve("fetched"),
          () => {},
        );
      }),
    me.address,
  );
  assert.equal(directive, "connect-src");
  await me.look();
  assert.ok(me.faults.splice(0).every((fault) => /Content Security Policy/.test(fault)));
});
