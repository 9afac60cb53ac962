/** Falls, rescues and undos together, through each system's own sheets and cards. */
import { readFileSync } from "node:fs";
import { expect, type Seat, test } from "../../harness";
import { api, cardFor, must, setHands } from "../../module";
import { handsOf } from "./hands";
import { SHARDS, sitDown } from "./sit-down";
import { SYSTEMS } from "./systems";

/** All that Maren's sheet says of being down. */
const marksOf = (seat: Seat) =>
  seat.evaluate(() => {
    const actor = game.actors.getName("Maren");
    const { success, failure } = actor.system.attributes.death ?? {};
    const counts = [success && `success ${success}`, failure && `failure ${failure}`];
    return [...actor.statuses, ...(actor.conditions ?? []).map(({ name }) => name), ...counts].filter(Boolean).sort();
  });

const reasonFor = async (seat: Seat, effect: string, options = {}) =>
  (await api(seat, "offers", "@Maren", options)).find((offer) => offer.effect === effect).reason ?? "ok";

const onMaren = (seat: Seat, script: string) =>
  seat.evaluate(`(async (maren) => { ${script} })(game.actors.getName("Maren")).then(() => practiceTable.settle())`);

for (const system of SYSTEMS) {
  test(`S32 B8 B9 in ${system}: a careless fight to the death and back${system === "pf2e" ? "" : " @long"}`, async ({
    openTable,
  }) => {
    test.slow();
    const table = await openTable({ system });
    const { gm, maren, gms, note, step, use, undo, expectHp, click, reroll } = await sitDown(table);
    const zero = (below: number) => (system === "pf1" ? below : 0);

    await step("the GM deals a halved blow, or types it, and an undo says what it leaves", async () => {
      const dealt = await gms.strike("Maren", 10);
      await cardFor(maren, dealt.damage, "halveDamage").click();
      await expect(note(dealt.damage, maren)).toContainText("Maren takes 5 of this 10.");
      await click(dealt.damage, "Deal 5 to Maren");
      await expectHp(15);
      await expect(gm.card(dealt.damage).locator('[data-action="undo"]')).toHaveText([
        "Undo Halve Damage Leaves Maren at 10 HP.",
        "Undo the damage Leaves Maren at 20 HP.",
      ]);
      const typed = await gms.strike("Maren", 8);
      await use("halveDamage", typed.damage);
      await gms.type("Maren", 4);
      await expect(note(typed.damage, maren)).toHaveText("8, halved by fate: Maren lost 4.");
      await gm.card(typed.damage).getByRole("button", { name: "Undo Halve Damage Leaves Maren at 7 HP." }).click();
      await table.settle();
      await expectHp(7);
      await expect(note(typed.damage)).toContainText("Maren lost 8 to this roll.");
    });

    await step("a skipped roll claims no later blow, and one click changes a tie", async () => {
      await gms.set("Maren", { value: 5 });
      const skipped = await gms.strike("Maren", 11);
      await use("negateDamage", skipped.damage);
      const next = await gms.strike("Maren", 7);
      await gms.type("Maren", 7);
      await use("halveDamage", next.damage);
      await expectHp(2);
      await expect(note(skipped.damage, maren).getByRole("button")).toHaveCount(0);
      await note(next.damage).getByRole("button", { name: "That loss was not this roll" }).click();
      await table.settle();
      await expectHp(zero(-2));
      await click(next.damage, system === "pf1" ? "Give back 4" : "Give back 2");
      await expectHp(2);
    });

    await step("a Stride out of range is a miss, before the damage lands or after", async () => {
      for (const isLate of [true, false]) {
        const { attack, damage } = await gms.strike("Maren", 9);
        if (isLate) await gms.apply("Maren", damage, 9);
        await must(gm, "outOfRange", await use("stride", attack));
        await table.settle();
        if (!isLate && system !== "generic") await gms.apply("Maren", damage, 9);
        await expectHp(20);
        await expect(note(damage, maren)).toContainText("Maren is out of range");
      }
    });

    await step("a rescue closes what came before it, and goes along with an undo of that", async () => {
      await setHands(gm, { Maren: { ...SHARDS, major: 1 }, Tobrin: { minor: 2 } });
      const first = await gms.strike("Maren", 24);
      const halved = await use("halveDamage", first.damage);
      await click(first.damage, "Deal 12 to Maren");
      const { attack, damage } = await gms.strike("Maren", 10);
      await gms.apply("Maren", damage, 10);
      const hand = await api(gm, "hand", "@Maren");
      await use("wardDeath");
      expect(await api(gm, "use", "@Tobrin", "reroll", { message: attack, ally: "@Maren" })).toMatchObject({
        reason: "closed",
      });
      await undo(halved);
      await expectHp(zero(-14));
      expect(await api(gm, "hand", "@Maren")).toEqual({ ...hand, minor: hand.minor + 1 });
      await undo((await api(gm, "ledger")).findLast(({ mode }) => mode === "deal").id);
      await expectHp(10);
      expect(await marksOf(gm)).toEqual([]);
    });

    await step("Recover keeps its whole amount, whatever is undone around it", async () => {
      const { attack, damage } = await gms.strike("Maren", 15);
      await gms.apply("Maren", damage, 15);
      const recover = await use("recoverHp");
      await reroll(attack, 2);
      if (system === "generic" || system === "pf1")
        await note(damage).getByRole("button", { name: "Mark as a miss" }).click();
      await table.settle();
      await undo(recover);
      await expectHp(20);
    });

    await step("a death that is cheated is undone to the letter, and ordinary healing wakes her", async () => {
      await gms.hurt("Maren", 45);
      const [hp, marks] = [await gms.hp("Maren"), await marksOf(gm)];
      await undo(await use("cheatDeath"));
      expect([await gms.hp("Maren"), await marksOf(gm)]).toEqual([hp, marks]);
      await use("cheatDeath");
      expect(String(await marksOf(gm))).toMatch(/unconscious/i);
      await gms.set("Maren", { value: 9 });
      expect((await marksOf(gm)).filter((mark) => !/prone/i.test(mark) && !/Wounded/.test(mark))).toEqual([]);
      expect(await reasonFor(maren, "step")).toBe("ok");
    });
  });
}

test("dnd5e: death saves follow a reroll and an earlier hit, until a rescue closes them @long", async ({
  openTable,
}) => {
  const table = await openTable({ system: "dnd5e" });
  const { gm, maren, gms, step, use, undo, expectHp, reroll } = await sitDown(table);
  const deathSave = async (face: number) => {
    await maren.scriptDice(face);
    await onMaren(maren, "await maren.rollDeathSave({}, { configure: false })");
    await table.settle();
    return gm.evaluate(() => game.messages.contents.findLast(({ isRoll }) => isRoll).id);
  };

  await step("massive damage is no longer massive once an earlier hit is negated", async () => {
    const { damage } = await gms.strike("Maren", 15);
    await gms.apply("Maren", damage, 15);
    await gms.hurt("Maren", 25);
    expect(await reasonFor(maren, "cheatDeath")).toBe("ok");
    await use("negateDamage", damage);
    expect([await reasonFor(maren, "cheatDeath"), await marksOf(gm)]).toEqual(["not-dead", []]);
    await expectHp(0);
  });

  await test.step("three failures, a reroll and its undo, and then Cheat Death", async () => {
    const saves = [await deathSave(5), await deathSave(5), await deathSave(5)];
    const bought = await reroll(saves[2], 15);
    expect(await marksOf(gm)).toEqual(["failure 2", "success 1"]);
    await undo(bought);
    expect(await marksOf(gm)).toEqual(["failure 3"]);
    const cheat = await use("cheatDeath");
    expect(await reasonFor(maren, "reroll", { message: saves[2] })).toBe("closed");
    await undo(cheat);
    expect(await marksOf(gm)).toEqual(["failure 3"]);
  });
});

test("pf1: Constitution damage, Hard to Kill and nonlethal damage @long", async ({ openTable }) => {
  const table = await openTable({ system: "pf1" });
  const { gm, maren, gms, step, use, undo, expectHp } = await sitDown(table);
  const update = (changes: object) => onMaren(gm, `await maren.update(${JSON.stringify(changes)})`).then(table.settle);
  const nonlethal = () => gm.evaluate(() => game.actors.getName("Maren").system.attributes.hp.nonlethal);

  await step("Recover cures nonlethal damage as well", async () => {
    for (const value of [20, 18]) {
      await update({ "system.attributes.hp": { value, nonlethal: 15 } });
      const recover = await use("recoverHp");
      expect(await nonlethal()).toBe(1);
      await expectHp(20);
      await undo(recover);
    }
    await update({ "system.attributes.hp.nonlethal": 0 });
  });

  await step("a death by Constitution damage cannot be cheated", async () => {
    await gms.hurt("Maren", 23);
    await update({ "system.abilities.con.damage": 14 });
    expect(await reasonFor(maren, "cheatDeath")).toBe("not-hp-damage");
    await update({ "system.abilities.con.damage": 0 });
    expect(await reasonFor(maren, "cheatDeath")).toBe("not-dead");
  });

  await step("M7 the mythic are stable below 0, and die at twice their Constitution", async () => {
    await must(gm, "adjust", "@Maren", { mythicTier: 1 });
    await gms.hurt("Maren", 36);
    expect(await reasonFor(maren, "cheatDeath")).toBe("not-dying");
    await gms.hurt("Maren", 12);
    expect(await reasonFor(maren, "cheatDeath")).toBe("ok");
  });
});

test("pf2e: persistent damage follows its flat check, and the system's undo ends right @long", async ({
  openTable,
}) => {
  const table = await openTable({ system: "pf2e" });
  const { gm, maren, gms, note, step, use, undo, expectHp, reroll } = await sitDown(table);
  const newest = () => gm.evaluate(() => game.messages.contents.at(-1).id);

  for (const [face, newFace] of [
    [5, 16],
    [16, 5],
  ]) {
    await step(`a ${face} that becomes a ${newFace}`, async () => {
      await maren.scriptDice(face);
      await onMaren(maren, `await maren.increaseCondition("persistent-damage"); await maren.rollPersistentRecovery()`);
      await table.settle();
      const burning = (natural: number) => (natural < 15 ? ["Persistent-damage"] : []);
      const bought = await reroll(await newest(), newFace);
      expect(await marksOf(gm)).toEqual(burning(newFace));
      await undo(bought);
      expect(await marksOf(gm)).toEqual(burning(face));
    });
  }

  await step("a loss that was dealt as the card asked, and then taken back, is not told of", async () => {
    const { damage } = await gms.strike("Maren", 8);
    await use("halveDamage", damage);
    await gms.hurt("Maren", 4);
    await gms.revert(await newest());
    await expectHp(20);
    await expect(note(damage, maren)).toContainText("Maren takes 4 of this 8.");
    await expect(note(damage)).not.toContainText("lost");
  });

  await step("taking back the hit that felled her takes the rescue along", async () => {
    await setHands(gm, { Maren: { major: 1 } });
    await gms.hurt("Maren", 25);
    const report = await newest();
    await use("wardDeath");
    await gms.revert(report);
    await expect.poll(() => api(gm, "hand", "@Maren")).toMatchObject({ major: 1 });
    await table.settle();
    await expectHp(20);
    expect(await marksOf(gm)).toEqual([]);
  });
});

test("pf2e with Workbench: a blow that was negated beforehand fells nobody @long", async ({ openTable }) => {
  const table = await openTable({ system: "pf2e" });
  const gm = await table.join("Gamemaster", { modules: "xdy-pf2e-workbench" });
  const gms = await handsOf(gm, table.settle);
  await must(gm, "startSession", { seats: ["@Maren"] });
  await setHands(gm, { Maren: SHARDS });
  await gms.arm();
  await gms.restore("Maren", 20);
  await gms.leaveCombatOpen("Maren");
  await gm.evaluate(() => game.combats.contents[0].update({ active: true }).then(Boolean));
  await onMaren(gm, `await maren.increaseCondition("wounded", { value: 3 })`);
  for (const isOrc of [false, true]) {
    if (isOrc)
      await onMaren(
        gm,
        `await maren.createEmbeddedDocuments("Item", [{ name: "Orc-Ferocity", type: "feat" }]); await game.combat.nextTurn()`,
      );
    const { damage } = await gms.strike("Maren", 25);
    await must(gm, "use", "@Maren", "negateDamage", { message: damage });
    await gms.apply("Maren", damage, 25);
    expect([await gms.hp("Maren"), await marksOf(gm)]).toEqual([{ value: 20, temp: 0 }, ["Wounded 3"]]);
  }
});

test("pf2e with Workbench: at Dying 3, neither a negated blow nor an undone rescue kills @long", async ({
  openTable,
}) => {
  const table = await openTable({ system: "pf2e" });
  const gm = await table.join("Gamemaster", { modules: "xdy-pf2e-workbench" });
  const gms = await handsOf(gm, table.settle);
  await must(gm, "startSession", { seats: ["@Maren"] });
  await setHands(gm, { Maren: { ...SHARDS, major: 1 } });
  await gms.arm();
  await gms.restore("Maren", 20);
  await gms.leaveCombatOpen("Maren");
  await gm.evaluate(() => game.combats.contents[0].update({ active: true }).then(Boolean));
  await onMaren(gm, `await maren.increaseCondition("wounded", { value: 2 })`);
  await gms.apply("Maren", (await gms.strike("Maren", 25)).damage, 25);
  const stateOf = async () => [await marksOf(gm), await gm.evaluate(() => game.combat.turns.some((c) => c.defeated))];
  const dying = await stateOf();
  expect(dying).toEqual([expect.arrayContaining(["Dying 3"]), false]);

  await must(gm, "undo", await must(gm, "use", "@Maren", "wardDeath"));
  await table.settle();
  expect(await stateOf()).toEqual(dying);
  const { damage } = await gms.strike("Maren", 5);
  await must(gm, "use", "@Maren", "negateDamage", { message: damage });
  await gms.apply("Maren", damage, 5);
  expect(await stateOf()).toEqual(dying);
});

for (const system of ["generic", "pf2e"]) {
  test(`the hits that 1.2.0 saved in ${system} can still be halved, and its uses undone${system === "generic" ? "" : " @long"}`, async ({
    openTable,
  }) => {
    const { documents } = JSON.parse(
      readFileSync(new URL(`../../../fixtures/hits-1.2.0-${system}.json`, import.meta.url), "utf8"),
    );
    const table = await openTable({ system, generation: 14, seed: (world) => void Object.assign(world, documents) });
    const gm = await table.join("Gamemaster");
    const gms = await handsOf(gm, table.settle);
    const [maren, tobrin, isolde] = (await api(gm, "ledger")).filter(({ type }) => type === "use");
    const hpAfter = async (name: string, ...call: [string, ...unknown[]]) => {
      await must(gm, ...call);
      await table.settle();
      return (await gms.hp(name)).value;
    };
    // Maren had 3 temporary hit points, took a halved 10, was healed by 1 and took 8.
    expect(await hpAfter("Maren", "use", "@Maren", "halveDamage")).toBe(15);
    expect(await hpAfter("Maren", "undo", maren.id)).toBe(10);
    // Tobrin fell, and warded off death.
    await setHands(gm, { Maren: SHARDS });
    expect(await api(gm, "use", "@Maren", "halveDamage", { ally: "@Tobrin" })).toMatchObject({ reason: "closed" });
    expect(await hpAfter("Tobrin", "undo", tobrin.id)).toBe(0);
    // The GM typed the 5 that Isolde's halved 10 asked for.
    expect(await hpAfter("Isolde", "undo", isolde.id)).toBe(10);
  });
}

test("S33 in dnd5e: 22 typed at 16 HP is halved as 22 where the update tells its amount, and else as 16", async ({
  openTable,
}) => {
  const table = await openTable({ system: "dnd5e" });
  const { gm, gms, step, use, undo, expectHp } = await sitDown(table);
  const halvingLeaves = async (hp: number) => {
    await expectHp(0);
    const paid = await use("halveDamage");
    await expectHp(hp);
    await undo(paid);
    await expectHp(0);
  };

  await step("the sheet sends -6", async () => {
    await gms.set("Maren", { value: 16 });
    await gms.set("Maren", { value: -6 });
    await halvingLeaves(5);
  });

  await step("core's token bar tells of -22, and sends 0", async () => {
    await gms.set("Maren", { value: 16 });
    await onMaren(
      gm,
      `const updates = { "system.attributes.hp.value": 0 };
      Hooks.call("modifyTokenAttribute", { attribute: "attributes.hp", value: -22, isDelta: true, isBar: true }, updates);
      await maren.update(updates);`,
    );
    await halvingLeaves(5);
  });

  await step("the system's token bar is set to 0", async () => {
    await gms.set("Maren", { value: 16 });
    await onMaren(gm, "await maren.applyDamage(16, { isDelta: false })");
    await halvingLeaves(8);
  });

  await step("the sheet sends 0", async () => {
    await gms.set("Maren", { value: 16 });
    await gms.set("Maren", { value: 0 });
    await halvingLeaves(8);
  });
});
