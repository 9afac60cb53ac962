/** Hero points where a character's token is unlinked, and so has a sheet of its own. */
import { expect, test } from "../harness";
import { api, must } from "../module";

test("H2 a level on an unlinked token's sheet pays once, and a change of rules gives no point for it @long", async ({
  openTable,
}) => {
  const table = await openTable({ system: "generic" });
  const gm = await table.join("Gamemaster");
  await must(gm, "startSession", { seats: ["@Maren"] });
  await gm.evaluate(async () => {
    await game.actors.getName("Quill").update({ [`ownership.${game.users.getName("Player 4").id}`]: 0 });
    for (const name of ["Maren", "Quill"]) await canvas.scene.tokens.getName(name).update({ actorLink: false });
  });
  const setLevel = async (level) => {
    await gm.evaluate(async (level) => {
      for (const name of ["Maren", "Quill"]) {
        await canvas.scene.tokens.getName(name).actor.update({ "system.details.level": level });
      }
    }, level);
    await table.settle();
  };
  /** By the token, and by the actor in the sidebar. Quill has no player, so those are two characters. */
  const points = (name) =>
    gm.evaluate((name) => {
      const { heroPoints } = game.modules.get("fate-shards").api;
      return [canvas.scene.tokens.getName(name).actor, game.actors.getName(name)].map((one) => heroPoints(one).owned);
    }, name);
  const expectPoints = async (owned) => {
    expect(await points("Maren")).toEqual([owned, owned]);
    expect(await points("Quill")).toEqual([owned, 2]);
  };

  await setLevel(12);
  await expectPoints(3);
  expect((await api(gm, "ledger")).at(-1)).toMatchObject({ type: "milestone", who: { name: "Maren" }, amount: 1 });

  for (const name of ["@Maren", "@Quill"]) await must(gm, "adjust", name, { heroPoints: 1 });
  const raised = await must(gm, "setRules", { heroPoints: { cap: 5 } });
  await expectPoints(1);
  await must(gm, "undo", raised);
  await expectPoints(1);
  await must(gm, "setRules", { heroPoints: { everyLevels: 2 } });
  await expectPoints(1);
  await setLevel(14);
  await expectPoints(2);
});

test("H2 an unlinked token earns no point as a beast, and its level goes when it is deleted @long", async ({
  openTable,
}) => {
  const table = await openTable({ system: "dnd5e" });
  const gm = await table.join("Gamemaster");
  await must(gm, "startSession", { seats: ["@Maren"] });
  const points = async () => {
    await table.settle();
    return (await api(gm, "heroPoints", "@Maren")).owned;
  };
  const before = await points();
  const token = await gm.evaluateHandle(() => canvas.scene.tokens.getName("Maren"));
  await token.evaluate(async (token) => {
    await token.update({ actorLink: false });
    await token.actor.update({ "flags.dnd5e": { isPolymorphed: true, originalActor: token.actorId } });
    await token.actor.createEmbeddedDocuments("Item", [{ name: "Beast", type: "class", system: { levels: 12 } }]);
  });
  expect(await points()).toBe(before);

  const milestones = async () => (await api(gm, "ledger")).filter(({ type }) => type === "milestone").length;
  await token.evaluate((token) => token.actor.update({ "flags.dnd5e.isPolymorphed": false }).then(() => {}));
  expect([await points(), await milestones()]).toEqual([before + 1, 1]);
  await token.evaluate((token) => token.delete().then(() => {}));
  expect([await points(), await milestones()]).toEqual([before, 2]);
});
