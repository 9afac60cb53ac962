/** Another module vetoes a write, or a document is deleted, while a command is being applied. */
import { expect, type Seat, test } from "../harness";
import { api, cardFor, must, setHands, startCombat, startEvening } from "../module";
import { openEvening, SCENARIOS } from "./commands";
import { expectNotice, isCommit, noticesOf, onBoth, roll, setHp, stateOf, veto } from "./support";

onBoth("a veto of any one write leaves it paid and applied, or neither", async (table) => {
  test.setTimeout(600_000);
  // An import reports a journal that it cannot write.
  table.allow(/journal could not be written/);
  const { evening, stage, rehearse } = await openEvening(table);
  const { gm, player } = evening;
  for (const [name, scenario] of Object.entries(SCENARIOS).filter(([, { trigger }]) => !trigger)) {
    const { before, after, writes } = await test.step(name, () => rehearse(scenario));
    for (const i of writes.keys()) {
      await test.step(`${name}, write ${i + 1} vetoed`, async () => {
        const { call } = await stage(scenario);
        await veto(gm, i + 1);
        const result = await api(scenario.byGm ? gm : player, ...call);
        await table.settle();
        const state = await stateOf(player);
        // Writes that go side by side may reach the server in another order than they were tried in.
        const { documentName, isMarkOfDefeat } = await gm.evaluate(() => vetoed);
        const judged = writes.slice(0, i + 1).filter(isCommit).length > 1;
        if (judged) {
          // The save was bought and rolled. Settling it is a second entry, which the GM can still make by hand.
          expect(state).toEqual({ ...after, Maren: { ...after.Maren, statuses: "prone" }, ledger: ["use retrySave"] });
        } else if ((documentName === "ActiveEffect" && name !== "retrySave") || isMarkOfDefeat) {
          // A status is set once more when the hit points are in place.
          expect(result.ok).toBe(true);
          expect(state).toEqual(after);
        } else {
          expect(result).toEqual({ ok: false, reason: "vetoed" });
          expect(state).toEqual(before);
        }
      });
    }
  }
});

onBoth("a status that another module insists on does not cost a character their way back", async (table) => {
  const { evening, stage } = await openEvening(table);
  const { call } = await stage(SCENARIOS.wardDeath);
  await veto(evening.gm, "preDeleteActiveEffect");
  await must(evening.player, ...call);
  expect(await stateOf(evening.player)).toMatchObject({ Maren: { hand: "0 0 0 0", hp: 3, statuses: "unconscious" } });
});

/** Deletes a document just after the next commit, so that the server refuses the write that follows. */
const deleteMidway = (gm: Seat, uuid: string) =>
  gm.evaluate((uuid) => void Hooks.once("updateSetting", () => foundry.utils.fromUuidSync(uuid).delete()), uuid);

onBoth("a document deleted midway costs nothing, unless only a lock went with it", async (table) => {
  const { evening, stage } = await openEvening(table);
  const { gm, player } = evening;
  const gone = { ok: false, reason: "gone" };

  await test.step("the message, after the point was taken", async () => {
    const { call, before } = await stage(SCENARIOS["a spent point in combat"]);
    await deleteMidway(gm, `ChatMessage.${call[3].message}`);
    expect(await api(player, ...call)).toEqual(gone);
    expect(await stateOf(player)).toEqual({ ...before, totals: [] });
  });

  await test.step("the combat", async () => {
    const { call } = await stage(SCENARIOS["a reroll in combat"]);
    await deleteMidway(gm, await gm.evaluate(() => game.combat.uuid));
    await must(player, ...call);
    expect(await stateOf(player)).toMatchObject(SCENARIOS["a reroll"].leaves);
  });

  await test.step("the token of a creature being spared", async () => {
    await setHands(gm, { gm: { moderate: 1 } });
    await startCombat(table, gm, "Foe 2", "Maren");
    await setHp(gm, "Foe 2", 20);
    const { gm: hand, ledger, cards } = await stateOf(gm);
    await deleteMidway(gm, await gm.evaluate(() => canvas.scene.tokens.getName("Foe 2").uuid));
    expect(await api(gm, "use", "@Foe 2", "negateDamage")).toEqual(gone);
    expect(await stateOf(gm)).toMatchObject({ gm: hand, ledger, cards });
  });

  await test.step("the actor who pays", async () => {
    const { call, before } = await stage({ ...SCENARIOS["a spent point in combat"] });
    await deleteMidway(gm, await gm.evaluate(() => game.actors.getName("Maren").uuid));
    expect(await api(player, ...call)).toEqual(gone);
    expect(await stateOf(player)).toMatchObject({ totals: before.totals, ledger: before.ledger });
  });
});

onBoth("a use whose reversal is vetoed too stays in the ledger, says so, and can be undone", async (table) => {
  const { gm, player } = (await openEvening(table)).evening;
  const message = await roll(player, "Maren");
  await gm.evaluate(() => {
    Hooks.once("preUpdateChatMessage", () => (Hooks.once("preUpdateActor", () => false), false));
  });
  expect(await api(player, "use", "@Maren", "bonusAfter", { message })).toEqual({ ok: false, reason: "stuck" });
  expect((await noticesOf(player)).at(-1)).toContain("The GM can undo it");
  expect(await stateOf(player)).toMatchObject({ Maren: { points: "1 of 2" }, totals: [13] });
  await must(gm, "undo", (await api(gm, "ledger")).at(-1).id);
  expect(await stateOf(gm)).toMatchObject({ Maren: { points: "2 of 2" }, totals: [13] });
});

onBoth("with updates to the actor vetoed, a hero point changes no roll", async (table) => {
  const { gm, maren } = await startEvening(table);
  const message = await roll(maren, "Maren");
  const before = await stateOf(maren);
  await veto(gm, "preUpdateActor");
  table.network.clearLog();
  await cardFor(maren, message, "bonusAfter").click();
  await expectNotice(maren, "Another module stopped the change");
  expect(await stateOf(maren)).toEqual(before);
  // The card is written beside the point, and so is taken back before the entry is.
  const written = table.network.writes.map(({ documentName }) => documentName);
  expect(written).toEqual(["Setting", "ChatMessage", "ChatMessage", "Setting"]);
});
