// A whole league by mail, with one member in the page.
import assert from "node:assert/strict";
import { cpSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

import { inspect, SIZES } from "./support/browser.js";
import { testsIn } from "./support/sitting.js";
import { scratchFolder, Terminal } from "./support/terminal.js";

/** @import {Visitor} from "./support/visitor.js" */
/** @typedef {{number: number, first: string, second: string, state: string, result: string | null}} Pairing */
/** @typedef {{pairings: Pairing[], standings: {name: string, points: number}[]}} Table */

const inChromium = await testsIn("chromium", { size: SIZES.upright });
const BY_MAIL = ["--email", "--to", "club@example.org"];

/** A mailing list, whose archive is a folder of mail files. */
class MailingList {
  folder = scratchFolder();
  /** @type {string[]} */
  mails = [];

  /** @param {string} mail */
  post(mail) {
    const path = join(this.folder, `${this.mails.push(mail)}.eml`);
    writeFileSync(path, mail);
    return path;
  }

  /** @param {string} words What someone has pasted into their mail program. */
  write(words, date = new Date()) {
    const id = `<${this.mails.length}@example.org>`;
    return this.post(`From: a@example.org\nDate: ${date.toUTCString()}\nMessage-ID: ${id}\n\n${words}\n`);
  }

  /** @type {(member: Terminal, ...words: string[]) => string} */
  send(member, ...words) {
    return this.post(member.run(...words, ...BY_MAIL));
  }

  /** @param {number} seed Each gives another order. */
  shuffled(seed) {
    const rank = (/** @type {number} */ index) => Math.sin(1000 * seed + 37 * index * index);
    const ranked = this.mails.map((mail, index) => ({ mail, rank: rank(index) }));
    return ranked.sort((one, other) => one.rank - other.rank).map(({ mail }) => mail);
  }

  /** @type {(member: Terminal, seed: number) => void} In several imports, so that the order has an effect. */
  deliver(member, seed) {
    const inbox = scratchFolder();
    const days = ["1", "2", "3", "4"].map((day) => join(inbox, day));
    days.forEach((day) => mkdirSync(day));
    this.shuffled(seed).forEach((mail, index) => writeFileSync(join(days[index % 4], `${index}.eml`), mail));
    days.forEach((day) => member.run("import", day));
  }
}

/** @type {(member: Terminal, league?: string) => Table} Without what depends on the reader. */
function tableOf(member, league = "Spring") {
  return { ...JSON.parse(member.run("league", "show", league, "--json")), overdue: null, to_do: null };
}

/** @type {(me: Visitor, name: string) => Promise<string>} */
async function signUp(me, name) {
  await me.open();
  await me.press("Sign up for a league");
  await me.page.type("#name", name);
  await me.press("Go on");
  return me.handedOverBy("Send it");
}

inChromium("six members and an outsider get one table from the mail", async ({ me, anotherBrowser }) => {
  const list = new MailingList();
  // Ann organises. Bob forks a lost game, Cat loses her key, Eve goes silent, and Fay has only the page.
  const terminals = Object.fromEntries(
    ["Ann", "Bob", "Cat", "Dan", "Eve"].map((name) => [name, new Terminal()]),
  );
  const { Ann: ann } = terminals;
  for (const [name, member] of Object.entries(terminals)) list.write(member.run("id", "--name", name));
  list.write(await signUp(me, "Fay"));
  ann.run("import", list.folder);
  const terms = ["--game", "draughtagons2", "--players", "ann,bob,cat,dan,eve,fay", "--days", "3"];
  const roster = list.send(ann, "league", "new", "Spring", ...terms);
  const { pairings } = tableOf(ann);
  const read = (/** @type {string} */ mail) => readFileSync(mail, "utf8");

  /** @param {Pairing} pairing */
  async function firstMove({ number, first }) {
    if (first !== "Fay") {
      const invitation = terminals[first].run("league", "play", roster, String(number));
      return list.send(terminals[first], "apply", invitation, "H8-G7");
    }
    await me.give(read(roster), "drop");
    await me.tap(`[data-name="pairing-${number}"]`);
    await me.play("H8-G7");
    return list.write(await me.send());
  }
  /** @type {(name: string, mail: string, move: string) => Promise<string>} */
  async function answer(name, mail, move) {
    if (name !== "Fay") return list.send(terminals[name], "apply", mail, move);
    await me.give(read(mail), "drop");
    await me.play(move);
    return list.write(await me.send());
  }
  /** @param {Pairing} pairing Fay wins hers, and otherwise the first mover does. */
  async function play(pairing) {
    const { first, second } = pairing;
    const opened = await firstMove(pairing);
    if (second === "Fay") return answer(first, await answer(second, opened, "D1-E1"), "resign");
    if (second !== "Bob" || first !== "Ann") return answer(second, opened, "resign");
    const before = await answer(first, await answer(second, opened, "D1-E1"), "H9-G9");
    const copy = new Terminal();
    cpSync(terminals.Bob.home, copy.home, { recursive: true });
    await answer(second, before, "resign");
    return list.send(copy, "apply", before, "D2-E2");
  }

  const has = (/** @type {Pairing} */ { first, second }, /** @type {string} */ name) =>
    [first, second].includes(name);
  const played = pairings.filter((pairing) => !has(pairing, "Eve"));
  const withNewKey = played.filter((pairing) => has(pairing, "Cat") && pairing.number > 8);
  for (const pairing of played.filter((pairing) => !withNewKey.includes(pairing))) await play(pairing);

  terminals.Cat = new Terminal();
  const newKey = list.write(terminals.Cat.run("id", "--name", "Cat"));
  ann.run("import", list.folder);
  const ruling = list.send(ann, "league", "rule", "Spring", "--member", "cat", "--key", newKey);
  for (const member of Object.values(terminals)) member.run("import", ruling, roster);
  await me.give(read(ruling), "drop");
  for (const pairing of withNewKey) await play(pairing);

  for (const pairing of pairings.filter((pairing) => has(pairing, "Eve"))) {
    if (pairing.second === "Eve") await firstMove(pairing);
    const winner = pairing.first === "Eve" ? pairing.second : pairing.first;
    list.send(ann, "league", "rule", "Spring", String(pairing.number), winner);
  }

  const readers = [...Object.values(terminals), new Terminal()];
  readers.forEach((reader, index) => list.deliver(reader, index));
  const table = tableOf(ann);
  readers.forEach((reader) => assert.deepEqual(tableOf(reader), table));
  const points = Object.fromEntries(table.standings.map(({ name, points }) => [name, points]));
  assert.deepEqual(points, { Fay: 5, Ann: 3, Cat: 3, Bob: 2, Dan: 2, Eve: 0 });
  assert.deepEqual([table.pairings[0].state, table.pairings[0].result], ["disputed", "first"]);
  assert.equal(table.pairings.filter(({ state }) => state === "ruled").length, 5);

  const published = join(scratchFolder(), "league.html");
  ann.run("league", "show", "Spring", "--out", published);
  assert.deepEqual(tableOf(new Terminal(), published), table);
  const outsider = await anotherBrowser();
  await outsider.page.goto(pathToFileURL(published).href);
  await outsider.page.click("summary");
  await inspect(outsider.page, "league-published");
  const crossTable = await outsider.text(".cross");

  await me.dropFiles(...list.shuffled(9));
  await me.reload();
  assert.equal(await me.text(".cross"), crossTable);
  await inspect(me.page, "league-finished");
  await outsider.open();
  await outsider.give(read(published), "drop");
  assert.equal(await outsider.text(".cross"), crossTable);
  assert.match(await outsider.text("#league"), /you are watching/);
});

inChromium("a league's link leads to my games, and marks those that are overdue", async ({ me, friend }) => {
  const name = "<i>Fay</i>";
  friend.run("contact", await signUp(me, name));
  friend.run("id", "--name", "Ann");
  const text = friend.run(
    "league",
    "new",
    "<b>Cup",
    "--game",
    "draughtagons2",
    "--double",
    "--players",
    `${name},ann`,
  );
  await me.open(text);
  assert.match(await me.text("#league"), /^<b>Cup[^]*Start your game against Ann[^]*1\. <i>Fay<\/i>/);
  await inspect(me.page, "league");
  await me.press("Start your game");
  assert.match(await me.text("#league-place"), /pairing 1 of the league <b>Cup/);
  await me.play("H8-G7");
  await inspect(me.page, "league-game");
  await me.press("Table");
  await me.press("Send your game");
  const first = friend.verify(await me.send());
  await me.page.goBack();
  await me.waitToRead(/nothing to start or answer/, "#league");

  const list = new MailingList();
  list.write(friend.run("apply", friend.run("league", "play", text, "2"), "H8-G7"), new Date(2020, 2, 2));
  await me.dropFiles(list.mails[0], "Nothing else.");
  assert.match(await me.text(), /From Ann|Ann/);
  assert.match(await me.text("#league-place"), /overdue/);
  await me.press("Your games");
  assert.match(await me.text("#home .row.yours[data-name]"), /overdue/);
  assert.doesNotMatch(await me.text(`[data-name="${first.id}"]`), /overdue/);
  await inspect(me.page, "league-home");

  const ruling = friend.run("league", "rule", text, "1", "draw");
  await me.give(ruling.replace(",02,0001,fin", ",00,0001,fin"));
  assert.match(await me.dialog("That did not work"), /changed after signing/);
  await me.give(ruling.slice(0, 150));
  await me.give(ruling.slice(150));
  assert.match(await me.text("#league"), /ruled drawn \(ruling 1\)/);
});
