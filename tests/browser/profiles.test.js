// What each release's page left in a browser's storage opens whole.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

import { testsIn } from "./support/sitting.js";

/**
 * @typedef {object} Profile Both shelves of IndexedDB, and what the release's program said of the games in them.
 * @property {Record<string, string>} files
 * @property {Record<string, boolean>} settings
 * @property {Record<string, {id: string, code: string, reply?: string}>} games
 */

const inChromium = await testsIn("chromium");

for (const release of ["1.1.0", "1.2.0"]) {
  inChromium(`a profile of ${release} opens whole`, async ({ me, friend }) => {
    /** @type {Profile} */
    const profile = JSON.parse(readFileSync(`tests/frozen/releases/${release}/page.json`, "utf8"));
    const { mine, sealed, won, bot, put_away } = profile.games;
    await me.open();
    await me.fillStorage(profile.files, profile.settings);
    await me.open();
    assert.ok(!(await me.sees("#home .alarm")));
    assert.match(await me.text("#standings"), /You\s+1\s+0\s+0\s+Ann\s+0\s+0\s+1/);
    assert.equal(await me.text("#put-away summary"), "Games put away: 1");
    if (release === "1.2.0") {
      assert.match(await me.text("#home"), /Spring[^]*Not sent yet/i);
      await me.tap(".row.yours:has(.state)");
      assert.match(await me.send(), /^Bob played D2-E2/);
    }
    for (const { id, code } of [won, put_away, bot, sealed, mine]) {
      await me.open(`game=${id}`);
      assert.equal(friend.verify(await me.message()).code, code);
    }
    if (release === "1.2.0") assert.match(await me.text("#notebook"), /Watch the left flank[^]*last tried/);
    await me.fromMenu("Turn sound on");
    await me.play("D2-E2");
    assert.equal(friend.verify(await me.send()).turns, 4);

    // Its roll needs the key and the salt that were stored.
    await me.open(sealed.reply);
    await me.playTurn();
    assert.equal(friend.verify(await me.send()).turns, friend.verify(sealed.reply ?? "").turns + 1);
  });
}
