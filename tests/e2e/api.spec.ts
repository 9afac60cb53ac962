/** The API as macros and other packages use it. */
import { mkdtempSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, GENERATIONS, longIfOlder, test } from "./harness";
import { api, must, NO_SHARDS, startEvening } from "./module";
import { setStatus, startSolo } from "./ui/support";
import { setHp, setSetting } from "./foundry/support";

for (const generation of GENERATIONS) {
  test(`hooks fire once on every client, and preUse can veto, on v${generation}${longIfOlder(generation)}`, async ({
    openTable,
  }) => {
    const table = await openTable({ generation });
    const { gm, maren, tobrin } = await startEvening(table, { Maren: { minor: 2 } });
    for (const seat of [gm, maren, tobrin]) {
      await seat.evaluate(() => {
        globalThis.heard = [];
        for (const name of ["used", "undone", "sessionStarted", "sessionEnded"]) {
          Hooks.on(`fate-shards.${name}`, ({ effect }) => void heard.push([name, effect].join(" ").trim()));
        }
        Hooks.on(
          "fate-shards.preUse",
          (actor, effect, { narration }) => narration !== `No ${effect} for ${actor.name}`,
        );
      });
    }
    expect(await api(maren, "use", "@Maren", "step", { narration: "No step for Maren" })).toEqual({
      ok: false,
      reason: "vetoed",
    });
    await must(gm, "undo", await must(maren, "use", "@Maren", "step"));
    await must(gm, "endSession");
    await must(gm, "startSession");
    await table.settle();
    for (const seat of [gm, maren, tobrin]) {
      expect(await seat.evaluate(() => heard)).toEqual(["used step", "undone step", "sessionEnded", "sessionStarted"]);
    }
  });
}

test("a macro can name a foe by its base actor, in a combat made without tokens @long", async ({ openTable }) => {
  const { gm } = await startEvening(await openTable(), { gm: { minor: 2 } });
  const results = await gm.evaluate(async () => {
    const { api } = game.modules.get("fate-shards");
    const [foe, maren] = ["Foe 1", "Maren"].map((name) => game.actors.getName(name));
    const combat = await Combat.create({ active: true });
    await combat.createEmbeddedDocuments("Combatant", [
      { actorId: foe.id, initiative: 20 },
      { actorId: maren.id, initiative: 10 },
    ]);
    await combat.startCombat();
    CONFIG.Dice.randomUniform = () => 0.5;
    const reroll = async () => {
      const message = await new Roll("1d20").toMessage({ speaker: ChatMessage.getSpeaker({ actor: foe }) });
      return (await api.use(foe, "reroll", { message })).reason ?? "ok";
    };
    const early = [await reroll(), await reroll()];
    await combat.nextTurn();
    await combat.nextTurn();
    return [...early, await reroll(), api.hand("gm").minor];
  });
  expect(results).toEqual(["ok", "locked", "ok", 0]);
});

test("the settings give the first stock and the draw sizes @long", async ({ openTable }) => {
  const table = await openTable();
  const gm = await table.join("Gamemaster");
  for (const [key, value] of Object.entries({
    minor: 20,
    moderate: 0,
    major: 0,
    draw: 2,
    gmDraw: 3,
    gmDrawPerSeat: 2,
  })) {
    await setSetting(gm, key, value);
  }
  await must(gm, "startSession", { seats: ["@Maren", "@Tobrin"] });
  const minors = async () => [await api(gm, "hand", "@Maren"), await api(gm, "hand", "gm"), await api(gm, "pouch")];
  expect(await minors()).toEqual([2, 7, 9].map((minor) => ({ ...NO_SHARDS, minor })));
  await must(gm, "setStock", { minor: 30 });
  expect((await api(gm, "pouch")).minor).toBe(19);
});

test("a path setting is checked as it is saved, and then used @long", async ({ openTable }) => {
  const table = await openTable();
  table.allow(/No actor in this world/);
  const gm = await table.join("Gamemaster");
  const path = () => gm.evaluate(() => game.settings.get("fate-shards", "levelPath"));
  await setSetting(gm, "levelPath", "system.rank");
  expect(await path()).toBe("system.details.level");
  expect((await gm.notices()).at(-1).message).toContain("system.rank");

  await gm.evaluate(() =>
    game.actors
      .getName("Maren")
      .update({ "system.rank": 4 })
      .then(() => {}),
  );
  await setSetting(gm, "levelPath", "system.rank");
  await setSetting(gm, "levelPath", "system.details");
  expect(await path()).toBe("system.rank");
  expect(await api(gm, "heroPoints", "@Maren")).toMatchObject({ owned: 3 });
});

test("another package can register an adapter", async ({ openTable }) => {
  const dir = mkdtempSync(join(tmpdir(), "adapter-"));
  const manifest = { id: "foes-too", title: "Foes too", version: "1", esmodules: ["main.js"] };
  writeFileSync(join(dir, "module.json"), JSON.stringify(manifest));
  writeFileSync(
    join(dir, "main.js"),
    'Hooks.once("fate-shards.init", (api) => api.registerAdapter(game.system.id, { isHero: ({ name }) => name === "Foe 2" }));',
  );
  const gm = await (await openTable({ modules: [process.env.MODULE_DIR ?? "dist", dir] })).join("Gamemaster");
  const owned = async (name) => (await api(gm, "heroPoints", name)).owned;
  expect([await owned("@Foe 2"), await owned("@Maren")]).toEqual([2, 0]);
});

test("retryChoices tells only of one's own, and an offer names its hit @long", async ({ openTable }) => {
  const table = await openTable();
  const { gm, maren } = await startSolo(table, { Maren: { moderate: 1 } });
  for (const name of ["Maren", "Foe 1"]) await setStatus(gm, name, "stun");
  await setHp(gm, "Maren", 17);
  await table.settle();
  const counts = [];
  for (const [seat, name] of [
    [maren, "@Maren"],
    [maren, "@Foe 1"],
    [gm, "@Foe 1"],
  ])
    counts.push((await api(seat, "retryChoices", name)).conditions.length);
  expect(counts).toEqual([1, 0, 1]);

  const { hit } = (await api(maren, "offers", "@Maren")).find(({ effect }) => effect === "negateDamage");
  await setHp(gm, "Maren", 10);
  await must(maren, "use", "@Maren", "negateDamage", { hit });
  expect(await gm.evaluate(() => game.actors.getName("Maren").system.attributes.hp.value)).toBe(13);
});
