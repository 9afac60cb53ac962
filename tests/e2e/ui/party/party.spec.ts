/** The party as everyone sees it, and the GM's rewards from there. */
import type { Locator } from "@playwright/test";
import { expect, test } from "../../harness";
import { setSetting } from "../../foundry/support";
import { api, must, startCombat, startEvening } from "../../module";
import { undoOffer } from "../pouch/support";
import * as ui from "../support";
import { button, click, expectHand, expectPoints } from "../support";

const seatOf = (window: Locator, name: string) => window.locator(".fate-shards-seat", { hasText: name });
const contents = (window: Locator) => window.locator(".fate-shards-contents");

async function openParty(table, player) {
  await click(table, button(ui.hand(player), "Open the party"));
  return player.locator("#fate-shards-party");
}

test("S38 B7 a reward takes two clicks, is drawn in sight of the party, and can be undone", async ({ openTable }) => {
  const table = await openTable();
  const { gm, maren, tobrin } = await startEvening(table, { Maren: { major: 2 } });
  const [window, party] = [await ui.openPouch(table, gm), await openParty(table, tobrin)];
  await expect(seatOf(party, "Maren")).toContainText(/2 Major\s+2 of 2 hero points/);
  await expect(party.getByRole("button", { name: /Reward|Unlock|Deal/ })).toHaveCount(0);

  await test.step("nobody sees the shard, or the pouch, until it is drawn", async () => {
    await click(table, button(seatOf(window, "Maren"), "Reward"));
    await window.getByLabel("What for?").fill("A <b>fine</b> speech");
    await gm.scriptDice(1, 1);
    await button(window, "A blind draw").dblclick();
    await expect(tobrin.card()).toContainText(/A reward\s+A <b>fine<\/b> speech\s+Maren\s+Drawing…/);
    for (const view of [window, party])
      for (const part of [seatOf(view, "Maren"), contents(view)]) await expect(part).not.toContainText(/Major|Minor/);
    await click(table, maren.getByLabel("Draw a shard"));
    await expect(seatOf(party, "Maren")).toContainText("3 Major");
    await expect(contents(party)).toContainText(/3\s+Major/);
  });

  await test.step("Undo takes it back", async () => {
    await expect(window).not.toContainText("speech");
    await click(table, undoOffer(window));
    await expectHand(maren, "Maren", { major: 2 });
  });

  await test.step("everyone is those with a seat, and the recap remembers", async () => {
    await click(table, button(window, "Reward everyone"), button(window, "A hero point"));
    for (const [name, owned] of Object.entries({ Maren: 3, Tobrin: 3, Isolde: 2 }))
      await expectPoints(gm, name, { owned });
    await click(table, button(window, "End session"));
    await expect(tobrin.card()).toContainText("A reward for Maren and Tobrin");
    await expect(tobrin.card()).not.toContainText("speech");
    await expect(window.getByRole("button", { name: /Reward/ })).toHaveCount(0);
  });
});

test("a short pouch and a full cap are said before the click, and macros are refused in words @long", async ({
  openTable,
}) => {
  const table = await openTable({ generation: 14 });
  const { gm, maren } = await startEvening(table);
  await must(gm, "setStock", { minor: 1, moderate: 0, major: 0 });
  await must(gm, "adjustAll", [
    { holder: "@Maren", heroPoints: 3 },
    { holder: "@Tobrin", mythicTier: 1 },
  ]);
  const { length } = await api(gm, "ledger");
  const window = await ui.openPouch(table, gm);
  await click(table, button(window, "Reward everyone"));
  await expect(window).toContainText("The pouch holds only 1 shard, too few for everyone.");
  await expect(window).toContainText("Maren has no room for another hero point. Tobrin is mythic");
  for (const gift of ["A blind draw", "A hero point"]) {
    await expect(button(window, gift)).toBeDisabled();
    await button(window, gift).press("Enter");
  }
  for (const [seat, args, reason] of [
    [maren, [["@Maren"], { shards: 1 }], "not-allowed"],
    [gm, [["@Maren", "@Tobrin"], { shards: 1 }], "pouch-short"],
    [gm, [["@Foe 1"], { shards: 1 }], "invalid"],
    [gm, ["@Maren", { shards: 1 }], "invalid"],
    [gm, [["@Maren"]], "invalid"],
    [gm, [["@Maren"], 1], "invalid"],
  ] as const)
    expect(await api(seat, "reward", ...args)).toEqual({ ok: false, reason });
  expect(await api(gm, "ledger")).toHaveLength(length);
});

test("B7 a player sees locks, and neither a hidden GM's hand nor the pouch, on a touch screen @long", async ({
  openTable,
}) => {
  const table = await openTable();
  const gm = await table.join("Gamemaster", { tablet: true });
  const maren = await table.join("Player 1", { tablet: true });
  await must(gm, "startSession");
  await must(gm, "adjustAll", [
    { holder: "@Maren", shards: { minor: 2 } },
    { holder: "gm", shards: { major: 1 } },
  ]);
  await startCombat(table, gm, "Maren", "Foe 1");
  await must(maren, "use", "@Maren", "step");
  const party = await openParty(table, maren);
  await expect(seatOf(party, "Maren")).toContainText("Shard used");
  await expect(seatOf(party, "The GM")).toContainText("1 Major");
  await setSetting(gm, "hideGmHand", true);
  await expect(party.locator(".fate-shards-seat")).toHaveText([/Maren/]);
  await expect(contents(party)).toHaveCount(0);

  await click(table, button(await ui.openPouch(table, gm), "Reward everyone"));
  await expect(contents(ui.pouch(gm))).toBeVisible();
  for (const seat of [gm, maren]) expect([await ui.smallText(seat), await ui.smallTargets(seat)]).toEqual([[], []]);
});
