import { expect, test } from "../../harness";
import { api, cardFor, must, setHands } from "../../module";
import { SHARDS, sitDown } from "./sit-down";
import { type System, SYSTEMS } from "./systems";

const longBut = (system: System, kept: System) => (system === kept ? "" : " @long");

for (const system of SYSTEMS) {
  const ties = system !== "generic";

  test(`S33 in ${system}: a reduction changes only its own roll${longBut(system, "pf2e")}`, async ({ openTable }) => {
    test.slow();
    const table = await openTable({ system });
    const { gm, maren, gms, note, step, use, undo, expectHp, click } = await sitDown(table);

    await step("a negated roll is skipped, and an unrelated 12 lands", async () => {
      const { damage } = await gms.strike("Maren", 9);
      await use("negateDamage", damage);
      await expect(note(damage)).toContainText("Maren takes none of this 9.");
      await gms.hurt("Maren", 12);
      await expectHp(8);
    });

    await step("an unrelated 2 lands before the click, and another after it", async () => {
      const { damage } = await gms.strike("Maren", 9);
      await gms.hurt("Maren", 2);
      await use("negateDamage", damage);
      await gms.hurt("Maren", 2);
      await gms.apply("Maren", damage, 9);
      if (!ties) await click(damage, "Give back 9");
      await expectHp(16);
    });

    await step("what the card asks for is typed", async () => {
      const { damage } = await gms.strike("Maren", 8);
      await use("halveDamage", damage);
      await expect(note(damage, maren)).toContainText("Maren takes 4 of this 8.");
      await expect(note(damage).getByRole("button")).toHaveText("Deal 4 to Maren");
      await expect(note(damage), "which would compete with Deal").not.toContainText("as usual");
      await gms.set("Maren", { value: 16 });
      await expectHp(16);
      await expect(note(damage, maren)).toHaveText("8, halved by fate: Maren lost 4.");
    });

    await step("the full amount is typed, and her own click gives the difference back", async () => {
      const { damage } = await gms.strike("Maren", 10);
      await use("halveDamage", damage);
      await gms.set("Maren", { value: 10 });
      await expectHp(10);
      expect(await api(maren, "damageChoices", { id: damage })).toMatchObject([{ kind: "reduced", from: 10, to: 5 }]);
      await expect(note(damage), "which would be dealt twice").not.toContainText(/take 5 off|take off 5/i);
      await click(damage, "Give back 5", maren);
      await expectHp(15);
      await expect(note(damage, maren)).toHaveText("10, halved by fate: Maren lost 5.");
    });

    await step("undo takes back the temporary hit points that a later hit ate", async () => {
      await gms.set("Maren", { temp: 4 });
      await gms.apply("Maren", (await gms.strike("Maren", 10)).damage, 10);
      const paid = await use("negateDamage");
      await gms.hurt("Maren", 6);
      await undo(paid);
      expect(await gms.hp("Maren")).toEqual({ value: 8, temp: 0 });
    });

    await step("temporary hit points go first, and half of 30 still fells someone with 10", async () => {
      await gms.set("Maren", { temp: 5 });
      await gms.apply("Maren", (await gms.strike("Maren", 12)).damage, 12);
      await use("halveDamage");
      expect(await gms.hp("Maren")).toEqual({ value: 19, temp: 0 });
      await gms.set("Maren", { value: 10 });
      await gms.apply("Maren", (await gms.strike("Maren", 30)).damage, 30);
      await use("halveDamage");
      await expectHp(system === "pf1" ? -5 : 0);
    });

    await step("deleting the roll returns the price, and clearing the chat does not", async () => {
      const { damage } = await gms.strike("Maren", 11);
      const paid = await use("halveDamage", damage);
      await gm.evaluate((id) => game.messages.get(id).delete().then(Boolean), damage);
      await expect.poll(() => api(maren, "hand", "@Maren")).toMatchObject(SHARDS);
      expect((await api(maren, "ledger")).find(({ id }) => id === paid).undone).toBe(true);
      await use("halveDamage", (await gms.strike("Maren", 13)).damage);
      await gm.evaluate(() => ChatMessage.deleteDocuments(game.messages.map(({ id }) => id)).then(Boolean));
      await table.settle();
      expect(await api(maren, "hand", "@Maren")).toMatchObject({ minor: 2, moderate: 3 });
    });
  });

  test(`B1 in ${system}: damage follows its attack${longBut(system, "dnd5e")}`, async ({ openTable }) => {
    test.slow();
    const table = await openTable({ system });
    const { gm, maren, gms, note, step, undo, expectHp, click, reroll } = await sitDown(table);
    const knowsAc = system === "pf2e" || system === "dnd5e";

    await step("a miss gives it back, and undo brings it all back", async () => {
      const { attack, damage } = await gms.strike("Maren", 9);
      await gms.apply("Maren", damage, 9);
      const paid = await reroll(attack, 2);
      if (!knowsAc) await click(damage, "Mark as a miss on Maren: give back 9");
      await expectHp(20);
      await expect(note(damage, maren)).toContainText("this damage is struck out");
      await expect(cardFor(maren, damage, "halveDamage")).toHaveCount(0);
      const total = gm.card(damage).locator(".dice-total").first();
      if (system !== "pf1") await expect(total).toHaveCSS("text-decoration-line", "line-through");
      await undo(paid);
      await expectHp(11);
      await expect(note(damage, maren)).toHaveCount(0);
      expect(
        (await api(maren, "offers", "@Maren", { message: damage })).find(({ effect }) => effect === "halveDamage"),
      ).not.toHaveProperty("reason");
    });

    if (knowsAc) {
      await step("a hit that becomes critical is corrected in one click", async () => {
        const { attack, damage } = await gms.strike("Maren", 7);
        await gms.apply("Maren", damage, 7);
        await reroll(attack, 20);
        await expect(note(damage)).toContainText("now a critical hit");
        await gm.scriptDice(7);
        await click(damage, system === "pf2e" ? "Take 7 more" : "Throw and add them");
        await expectHp(6);
      });
    }

    if (system !== "pf1") {
      await step("after a natural 20, the hand agrees with the card whatever is typed", async () => {
        // dnd5e throws a second die for the critical hit.
        const { damage } = await gms.strike("Maren", 7, 20);
        await gms.type("Maren", 5);
        for (const options of [{ message: damage }, {}]) {
          expect(await api(maren, "use", "@Maren", "halveDamage", options)).toEqual({
            ok: false,
            reason: "predestined",
          });
        }
      });
    }
  });

  for (const clock of { generic: [-60, 60], pf2e: [-60], pf1: [60], dnd5e: [-60] }[system]) {
    test(`B4 in ${system}: a player's clock that is ${clock} minutes off changes nothing @long`, async ({
      openTable,
    }) => {
      const table = await openTable({ system });
      const { gm, maren, gms, hers, step, use, expectHp } = await sitDown(table, { clock });

      await step("her own fresh hit is open, and an older one is not this roll's", async () => {
        for (let roll = 0; roll < 10; roll++) await gm.evaluate(() => new Roll("1d20").toMessage().then(Boolean));
        await hers.type("Maren", 6);
        await use("halveDamage");
        await expectHp(17);
        await hers.type("Maren", 9);
        await use("negateDamage", (await gms.strike("Maren", 9)).damage);
        await expectHp(8);
      });

      await step("last session's hit stays closed when the chat is cleared", async () => {
        await hers.type("Maren", 6);
        await must(gm, "startSession");
        await gm.evaluate(() => ChatMessage.deleteDocuments(game.messages.map(({ id }) => id)).then(Boolean));
        await table.settle();
        expect(await api(maren, "use", "@Maren", "halveDamage")).toEqual({ ok: false, reason: "closed" });
      });
    });
  }
}

test("pf2e: chat says the true amount, through the system's undo, merged cards and splash @long", async ({
  openTable,
}) => {
  test.slow();
  const table = await openTable({ system: "pf2e" });
  const { gm, maren, gms, note, step, use, undo, expectHp, reroll } = await sitDown(table);
  const toolbelt = async (call: string, ...ids: string[]) => {
    await gm.evaluate(
      ([call, ids]) => practiceToolbelt[call](...ids.map((id) => game.messages.get(id))).then(Boolean),
      [call, ids] as const,
    );
    await table.settle();
    return gm.evaluate(() =>
      game.messages.contents
        .filter(({ isRoll }) => isRoll)
        .slice(-2)
        .map(({ id }) => id),
    );
  };

  await step("Double, the system's undo, then Damage", async () => {
    const { damage } = await gms.strike("Maren", 9);
    await use("halveDamage", damage);
    await gms.revert(await gms.apply("Maren", damage, 9, 2));
    await expectHp(20);
    await gms.apply("Maren", damage, 9);
    await expectHp(16);
  });

  await step("Half for a successful save", async () => {
    const { damage } = await gms.strike("Maren", 14);
    const paid = await use("halveDamage", damage);
    const report = await gms.apply("Maren", damage, 14, 0.5);
    await expectHp(17);
    await expect(maren.card(report).locator(".statements")).toHaveText("Maren takes 3 damage.");
    await expect(note(damage, maren)).toHaveText("14, half for the save, halved by fate: Maren lost 3.");
    await expect(note(report, maren)).toHaveCount(0);
    await undo(paid);
    await expect(maren.card(report).locator(".statements")).toHaveText("Maren takes 7 damage.");
    await expect(note(report, maren)).toHaveCount(0);
  });

  await gm.evaluate(() => void game.modules.set("pf2e-toolbelt", { id: "pf2e-toolbelt", active: true }));
  for (const call of ["mergeDamages", "injectDamage"]) {
    await step(`the reduction follows its part through ${call}`, async () => {
      const [first, second] = [await gms.strike("Maren", 6), await gms.strike("Maren", 9)];
      await use("halveDamage", second.damage);
      const rolls = await toolbelt(call, second.damage, first.damage);
      const merged = call === "mergeDamages" ? rolls[1] : first.damage;
      await expect(note(merged, maren)).toContainText("Maren takes 10 of this 15.");
      await gms.revert(await gms.apply("Maren", merged, 15).then((report) => expectHp(10).then(() => report)));
      await gms.apply("Maren", (await toolbelt("splitDamage", merged))[1], 9);
      await expectHp(16);
      expect(await api(maren, "hand", "@Maren")).toMatchObject({ minor: 2 });
    });

    await step(`S18, B1: each attack still bears on its part after ${call}`, async () => {
      const [first, second] = [await gms.strike("Maren", 6), await gms.strike("Maren", 9, 20)];
      const rolls = await toolbelt(call, second.damage, first.damage);
      const message = call === "mergeDamages" ? rolls[1] : first.damage;
      expect(await api(maren, "use", "@Maren", "halveDamage", { message })).toMatchObject({ reason: "predestined" });
      await gms.apply("Maren", message, 15);
      await reroll(first.attack, 2);
      await expectHp(5);
      await expect(note(message)).toContainText("split the card");
    });
  }

  await step("splash has a row of its own, with a label", async () => {
    const bomb = await gm.evaluate(async () => {
      const DamageRoll = CONFIG.Dice.rolls.find(({ name }) => name === "DamageRoll");
      const rolls = [new DamageRoll("8[fire]"), new DamageRoll("2[fire]", {}, { splashOnly: true })];
      const speaker = ChatMessage.getSpeaker({ token: canvas.scene.tokens.getName("Foe 1") });
      return (await ChatMessage.create({ speaker, rolls: rolls.map((roll) => roll.evaluateSync()) })).id;
    });
    const tray = maren.card(bomb).locator(".fate-shards");
    await expect(tray).toContainText("Main damage: 8");
    await expect(tray).toContainText("Splash damage: 2");
    await must(maren, "use", "@Maren", "halveDamage", { message: bomb, roll: 1 });
    await gm.selectToken("Maren");
    for (const row of [0, 1]) {
      await gm.card(bomb).locator('[data-multiplier="1"]').nth(row).click();
      await table.settle();
    }
    await expectHp(11);
  });
});

test("pf1: the first of twelve hits from one card is negated @long", async ({ openTable }) => {
  const table = await openTable({ system: "pf1" });
  const { gm, maren, gms, expectHp } = await sitDown(table);
  await gms.restore("Maren", 100);
  await setHands(gm, { Maren: SHARDS });
  const message = await gm.evaluate(async () => {
    const weapon = canvas.scene.tokens.getName("Foe 1").actor.items.getName("Longsword");
    const [action] = weapon.toObject().system.actions;
    await weapon.update({ "system.actions": [{ ...action, attacks: Array(12).fill(5) }] });
    practiceTable.scriptDice(Array(12).fill([10, 2]).flat());
    await weapon.use({ skipDialog: true });
    const card = game.messages.contents.at(-1);
    for (let attackIndex = 0; attackIndex < 12; attackIndex++) {
      await game.actors.getName("Maren").applyDamage(5, { message: card, attackIndex });
    }
    return card.id;
  });
  await table.settle();
  await must(maren, "use", "@Maren", "negateDamage", { message, roll: 0 });
  await expectHp(45);
});

test("B1 in pf1: one click follows a changed save, or a changed confirmation @long", async ({ openTable }) => {
  const table = await openTable({ system: "pf1" });
  const { gm, maren, gms, note, step, use, expectHp, click, reroll } = await sitDown(table);

  await step("a save that now succeeds", async () => {
    await gm.selectToken("Foe 1");
    await gm.scriptDice(4, 4, 4);
    const spell = await gm.act("Damage");
    await maren.scriptDice(3);
    const save = await maren.evaluate(async (id) => {
      const options = { skipDialog: true, reference: game.messages.get(id).uuid, dc: 15 };
      return (await game.user.character.rollSavingThrow("ref", options)).id;
    }, spell);
    await gms.apply("Maren", spell, 12);
    await reroll(save, 18);
    await expect(note(spell)).toContainText("Maren lost 12, and it should be 6.");
    await expect(note(spell, maren).getByRole("button")).toHaveCount(0);
    await click(spell, "Give back 6");
    await expectHp(14);
    await use("halveDamage", spell);
    await expect(note(spell, maren)).toHaveText("12, half for the save, halved by fate: Maren lost 3.");
  });

  await step("a critical hit that is no longer confirmed", async () => {
    await gm.targetToken("Maren");
    await gm.scriptDice(19, 15, 4, 5);
    const card = await gm.act("Attack");
    await gm.selectToken("Maren");
    await gm.card(card).locator('[data-action="applyDamage"][data-type="critical"]').first().click();
    await table.settle();
    await expectHp(5);
    await gm.scriptDice(2);
    await must(maren, "use", "@Maren", "reroll", { message: card, roll: 1 });
    await click(card, "Give back 8");
    await expectHp(13);
  });
});

test("a character whose token is unlinked is spared on that token, and disarms from it @long", async ({
  openTable,
}) => {
  const table = await openTable({ system: "dnd5e" });
  const { gm, maren } = await sitDown(table);
  await setHands(gm, { Maren: SHARDS });
  const damage = await gm.evaluate(async () => {
    await canvas.scene.tokens.getName("Maren").update({ actorLink: false });
    const speaker = ChatMessage.getSpeaker({ token: canvas.scene.tokens.getName("Foe 1") });
    return (await new Roll("8").toMessage({ speaker, flavor: "Damage" })).id;
  });
  await cardFor(maren, damage, "halveDamage").click();
  await table.settle();
  const lost = await gm.evaluate(async (id) => {
    const { actor } = canvas.scene.tokens.getName("Maren");
    const before = actor.system.attributes.hp.value;
    await actor.applyDamage(8, { origin: game.messages.get(id) });
    return before - actor.system.attributes.hp.value;
  }, damage);
  expect(lost).toBe(4);

  const disarmed = await maren.evaluate(async () => {
    const [{ api }, { actor }] = [game.modules.get("fate-shards"), canvas.scene.tokens.getName("Maren")];
    await api.use(actor, "rollTwice");
    return api.disarm(actor);
  });
  expect(disarmed).toMatchObject({ ok: true });
});

test("pf2e: where Deal cannot count a resistance, one sentence tells the GM what does @long", async ({ openTable }) => {
  const table = await openTable({ system: "pf2e" });
  const { gm, maren, gms, note, step, use } = await sitDown(table);
  await step("she resists, and halves a roll", async () => {
    const changes = { "system.attributes.resistances": [{ type: "slashing", value: 2 }] };
    await gm.evaluate((changes) => game.actors.getName("Maren").update(changes).then(Boolean), changes);
    const { damage } = await gms.strike("Maren", 10);
    await use("halveDamage", damage);
    await expect(note(damage).locator(".fate-shards-quiet")).toHaveText([/^Deal counts no .* as usual instead/]);
    await expect(note(damage, maren)).toContainText("Fate's share comes off by itself");
  });
});

test("S33 in pf2e: a hit that is given back follows a maximum that the system works out @long", async ({
  openTable,
}) => {
  const table = await openTable({ system: "pf2e" });
  const { gm, gms, step, use, expectHp } = await sitDown(table);
  await step("she takes 8, and then gains 5 with a level", async () => {
    await gms.hurt("Maren", 8);
    await gm.evaluate(() =>
      game.actors.getName("Maren").update({ "system.build.hp": 25, "system.attributes.hp.value": 17 }),
    );
    await table.settle();
    await use("negateDamage");
    await expectHp(25);
  });
});

test("S33 in dnd5e: a hit that is given back follows a maximum that has changed since @long", async ({ openTable }) => {
  const table = await openTable({ system: "dnd5e" });
  const { gms, step, use, undo, expectHp } = await sitDown(table);
  for (const [tempmax, value] of [
    [5, 17],
    [-5, 12],
  ]) {
    await step(`she takes 8, and her maximum moves by ${tempmax}`, async () => {
      await gms.hurt("Maren", 8);
      await gms.set("Maren", { tempmax, value });
      const negate = await use("negateDamage");
      await expectHp(20 + tempmax);
      await undo(negate);
      await expectHp(value);
      await gms.set("Maren", { tempmax: 0 });
    });
  }
});
