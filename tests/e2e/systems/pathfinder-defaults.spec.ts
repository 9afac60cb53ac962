/** Predestination and dying, on the default settings of pf2e and pf1. */
import { expect, idFor, test } from "../harness";
import { api } from "../module";
import { APPLY, begin, result } from "./pf2e-support";
import { sitDown } from "./support";

const WORLD = { system: "pf2e", generation: 14 } as const;
const REFUSED = { ok: false };

test("pf2e: a hidden natural 20 is predestined, and a shown Critical Hit cannot be shifted up @long", async ({
  openTable,
}) => {
  const table = await openTable(WORLD);
  const { gm, player, ask, roll, press, maren } = await begin(table);
  await gm.selectToken("Foe 1");
  await gm.targetToken("Maren");
  const before = await maren();

  await test.step("the offers hide a natural 20, and it binds its attack and damage", async () => {
    const offers = (message: string) => api(player, "offers", "@Maren", { message });
    const [nineteen, twenty] = [await roll(gm, "Attack", 19), await roll(gm, "Attack", 20)];
    expect(await offers(twenty)).toEqual(await offers(nineteen));
    expect(await ask("reroll", twenty)).toMatchObject({ reason: "predestined" });
    const damage = await press(gm, twenty, "button.critical-success");
    expect(await ask("negateDamage", damage)).toMatchObject({ reason: "predestined" });
    const taken = await press(player, damage, '[data-action="applyDamage"][data-multiplier="0.5"]');
    expect(await ask("negateDamage", taken)).toMatchObject({ reason: "predestined" });
  });

  await test.step("a Critical Hit has nowhere higher to go", async () => {
    await player.targetToken("Foe 1");
    const attack = await roll(player, "Attack", 19);
    await expect(result(player, attack)).toHaveText("Result: Critical Hit");
    expect(await ask("shiftResult", attack)).toMatchObject({ reason: "no-effect" });
  });
  expect(await maren()).toMatchObject({ minor: before.minor, moderate: before.moderate, miraculous: 1 });
  expect(await gm.notices()).toEqual([]);
});

test("pf2e: dying is not dead @long", async ({ openTable }) => {
  const table = await openTable(WORLD);
  const { gm, player, run, use, undo, roll, press, maren } = await begin(table);
  const ask = (effect: string) => api(player, "use", "@Maren", effect);
  const onMaren = (script: string) => run(gm, `await maren.${script}`);
  const heal = () =>
    run(
      gm,
      `for (const slug of ["dying", "wounded", "doomed", "unconscious"]) await maren.toggleCondition(slug, { active: false });
      await maren.update({ "system.attributes.hp.value": 20 })`,
    );

  await test.step("Dying 1 is no death, but Dying at its maximum is", async () => {
    await player.applyDamage(20);
    expect(await ask("cheatDeath")).toMatchObject({ reason: "not-dead" });
    await onMaren('increaseCondition("dying")');
    expect(await ask("cheatDeath")).toMatchObject({ reason: "not-dead" });
    for (const effect of ["recoverHp", "step", "stride", "extraAction"])
      expect(await ask(effect)).toMatchObject(REFUSED);
    await onMaren('increaseCondition("dying", { value: 2 })');
    await onMaren('increaseCondition("doomed")');
    await undo(await use("cheatDeath"));
    await heal();
  });

  await test.step("massive damage kills though the system marks nothing, unless it is halved", async () => {
    await player.applyDamage(40);
    expect(await ask("recoverHp")).toMatchObject(REFUSED);
    const halved = await use("halveDamage");
    expect(await ask("cheatDeath")).toMatchObject({ reason: "not-dead" });
    await undo(halved);
    await undo(await use("cheatDeath"));
    await heal();

    await gm.selectToken("Foe 1");
    await gm.targetToken("Maren");
    await run(gm, `await foe.items.getName("Claws").update({ "system.dice": "1d100" })`);
    const damage = await roll(gm, "Damage", 46);
    await use("halveDamage", damage);
    await press(player, damage, APPLY);
    expect(await ask("cheatDeath")).toMatchObject({ reason: "not-dead" });
    await heal();
  });

  await test.step("waking someone who is marked dead does not race the system's own toggle", async () => {
    await player.applyDamage(20);
    await onMaren('toggleStatusEffect("dead")');
    const ward = await use("wardDeath");
    expect(await maren()).toMatchObject({ value: 3, conditions: ["Wounded 1"] });
    await undo(ward);
    expect(await maren()).toMatchObject({ value: 0, conditions: ["dead"] });
    await heal();
  });

  await test.step("H9: a death effect cannot be cheated", async () => {
    const token = `game.scenes.active.tokens.get("${idFor("token", "Maren")}")`;
    await onMaren(`applyDamage({ damage: 20, token: ${token}, rollOptions: new Set(["item:trait:death"]) })`);
    expect(await ask("cheatDeath")).toMatchObject({ reason: "not-hp-damage" });
    await heal();
  });

  await test.step("Cheat Death leaves her out cold, and its undo takes a later Recover with it", async () => {
    await player.applyDamage(40);
    const cheated = await use("cheatDeath");
    expect(await ask("recoverHp")).toMatchObject(REFUSED);
    await player.applyDamage(-1);
    expect(await maren(), "healing wakes her").toMatchObject({ value: 1, conditions: ["Wounded 1"] });
    await use("recoverHp");
    await undo(cheated);
    expect(await maren()).toMatchObject({ owned: 3, available: 3 });
    expect((await maren()).value).toBeLessThan(2);
  });

  await test.step("a new save that fails claims no success", async () => {
    await heal();
    await onMaren('increaseCondition("frightened")');
    await gm.scriptDice(2);
    const condition = await run(gm, `return maren.getCondition("frightened").id`);
    const retried = await use("retrySave", undefined, { save: "will", dc: 18, condition }, gm);
    await expect(player.card(retried)).toContainText("tries a new save");
    expect((await maren()).conditions).toContain("Frightened 1");
  });
});

test("pf1: dying is not dead @long", async ({ openTable }) => {
  const table = await openTable({ system: "pf1" });
  const { gm, player, use, undo } = await sitDown(table, { major: 1 });
  const ask = (effect: string) => api(player, "use", "@Maren", effect);
  const onMaren = async (script: string) => {
    const answer = await gm.evaluate(`(async (maren) => ${script})(game.actors.get("${idFor("actor", "Maren")}"))`);
    await table.settle();
    return answer;
  };
  const setHp = (value: number) => onMaren(`void (await maren.update({ "system.attributes.hp.value": ${value} }))`);
  const hp = () => onMaren("maren.system.attributes.hp");
  await onMaren(`void (await maren.update({ "system.abilities.con.value": 10 }))`);

  await test.step("bleeding out kills at minus Constitution, and not before", async () => {
    for (const value of [-1, -9]) {
      await setHp(value);
      expect(await ask("cheatDeath")).toMatchObject({ reason: "not-dead" });
      expect(await ask("recoverHp")).toMatchObject(REFUSED);
    }
    await setHp(-10);
    const cheated = await use("cheatDeath");
    expect(await hp()).toMatchObject({ value: -1 });
    expect(await ask("recoverHp")).toMatchObject(REFUSED);

    await setHp(1);
    await onMaren("maren.setConditions({ stable: false, unconscious: false })");
    await use("recoverHp");
    await undo(cheated);
    expect(await api(player, "heroPoints", "@Maren")).toMatchObject({ owned: 3, available: 3 });
    expect(await hp()).toMatchObject({ value: -10 });
  });

  await test.step("healing cures as much nonlethal damage, and Ward Off Death enough to wake", async () => {
    await onMaren(`void (await maren.update({ "system.attributes.hp": { value: -2, nonlethal: 15 } }))`);
    await onMaren("maren.setConditions({ dead: false })");
    await use("wardDeath");
    expect(await hp()).toMatchObject({ value: 1, nonlethal: 1 });
    await use("recoverHp");
    expect(await hp()).toMatchObject({ value: 11, nonlethal: 0 });
  });
});
