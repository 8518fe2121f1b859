// Postal Oflameron and Postal Homebase on a small phone, against the real pbm program.
import assert from "node:assert/strict";

import { boxOf, SIZES } from "./support/browser.js";
import { assertSameGame, correspond, testsIn } from "./support/sitting.js";

const PHONE = SIZES.upright;
const onPhone = await testsIn("chromium", { size: PHONE });

for (const game of ["oflameron2", "homebase2"]) {
  onPhone(`${game} by touch, to its end`, async ({ me, friend }) => {
    const message = await correspond({ me, friend }, [game]);
    await assertSameGame(me, friend, message);
    assert.match(await me.text("#headline"), new RegExp(friend.verify(message).result ?? "no result", "i"));
  });
}

for (const map of ["Plains", "Rivers", "Passes"]) {
  onPhone(`the whole of ${map} is in sight, above the choice of what to build`, async ({ me, friend }) => {
    await me.start("homebase2", "At one device", map);
    const words = await boxOf(me.page, ".words");
    // A unit starts on each of the four edges.
    for (const cell of ["A4", "D1", "F9", "I6"]) {
      const { left, top, width, height } = await boxOf(me.page, `#pieces > [data-at="${cell}"]`);
      assert.ok(left >= 0 && top >= 0 && left + width <= PHONE.width && top + height <= words.top, cell);
    }
    assert.equal(await me.sees("#zoom"), false);

    await me.play("D3-F2");
    await me.tap(".words button");
    await me.confirm();
    assert.match(friend.run("history", await me.message()), /red D3-F2[^]*blue golem/);
  });
}
