import { expect, type Seat, type Table, test } from "../../harness";
import { api, must, startCombat } from "../../module";
import { roll, startSolo } from "../support";

const step = async (seat: Seat, who = "@Maren") => (await api(seat, "use", who, "step")).reason ?? "ok";

const GENERATION_OF = { generic: 14, pf2e: 13, pf1: 13, dnd5e: 14 } as const;

/** Plays a test in every system. All but the generic one belong to the long run. */
function inEachSystem(title: string, play: (table: Table) => Promise<void>) {
  for (const [system, generation] of Object.entries(GENERATION_OF)) {
    test(`${system}: ${title}`, { tag: system === "generic" ? [] : "@long" }, async ({ openTable }) => {
      await play(await openTable({ system, generation }));
    });
  }
}

/** Runs a line of a macro on a seat, and lets the table settle. */
async function run(table: Table, seat: Seat, code: string) {
  const answer = await seat.evaluate(`(async () => { const combat = game.combat; ${code} })()`);
  await table.settle();
  return answer;
}

/** The names of those who act from now to the end of the round. */
async function restOfRound(table: Table, gm: Seat) {
  const names: unknown[] = [];
  const round = await run(table, gm, "return combat.round");
  while ((await run(table, gm, "return combat.round")) === round)
    names.push(await run(table, gm, "const { name } = combat.combatant; await combat.nextTurn(); return name"));
  return names;
}

inEachSystem("locks follow the combat being played, and every turn in it", async (table) => {
  const { gm, maren } = await startSolo(table, { Maren: { minor: 20 } });
  const twice = async () => [await step(maren), await step(maren)];
  const next = () => run(table, gm, "await combat.nextTurn()");

  await test.step("a combat left open on this scene locks nobody", async () => {
    await startCombat(table, gm, "Foe 2", "Maren");
    expect(await twice()).toEqual(["ok", "locked"]);
    await startCombat(table, gm, "Maren", "Foe 1", "Maren", "Foe 2");
    expect(await twice()).toEqual(["ok", "locked"]);
  });

  await test.step("either of two places unlocks", async () => {
    await next();
    expect(await step(maren)).toBe("locked");
    await next();
    expect(await twice()).toEqual(["ok", "locked"]);
    await run(table, gm, "await combat.nextTurn(); await combat.nextTurn()");
    expect(await twice()).toEqual(["ok", "locked"]);
  });

  await test.step("deleting the acting foe begins the next turn", async () => {
    await next();
    await run(table, gm, "await combat.combatant.delete()");
    expect(await twice()).toEqual(["ok", "locked"]);
    await run(table, gm, "await combat.nextTurn(); await combat.nextTurn()");
    expect(await twice()).toEqual(["ok", "locked"]);
  });

  await test.step("a combat is left behind with its scene, but not when the GM only looks elsewhere", async () => {
    await run(table, gm, 'await game.scenes.getName("The Tavern").view()');
    expect(await step(maren)).toBe("locked");
    await run(table, gm, 'await game.scenes.getName("The Tavern").activate()');
    expect(await twice()).toEqual(["ok", "ok"]);
    await run(table, maren, "await game.combats.contents[1].scene.view()");
    expect(await step(maren)).toBe("locked");
  });
});

inEachSystem("a changed initiative costs nobody a turn, nor does its undo @long", async (table) => {
  const { gm, maren } = await startSolo(table, { Maren: { minor: 9 } });
  async function rerollInitiative(from: number, to: number) {
    await run(table, gm, "await combat?.delete()");
    await gm.evaluate(async () => {
      const combat = await Combat.create({ scene: canvas.scene.id, active: true });
      const rows = Object.entries({ Maren: null, "Foe 1": 14, "Foe 2": 12 }).map(([name, initiative]) => {
        const { id, actorId } = canvas.scene.tokens.getName(name);
        return { tokenId: id, actorId, initiative };
      });
      await combat.createEmbeddedDocuments("Combatant", rows);
    });
    await gm.scriptDice(from, to);
    const message = await run(
      table,
      gm,
      "await combat.rollAll(); await combat.startCombat(); return game.messages.contents.at(-1).id",
    );
    const id = await must(maren, "use", "@Maren", "reroll", { message });
    await table.settle();
    return id;
  }
  const [first, last] = [
    ["Maren", "Foe 1", "Foe 2"],
    ["Foe 1", "Foe 2", "Maren"],
  ];

  await rerollInitiative(2, 19);
  expect(await restOfRound(table, gm)).toEqual(first);
  await rerollInitiative(19, 2);
  expect(await restOfRound(table, gm)).toEqual(last);

  await test.step("undone at once, her own turn is still to come, and unlocks her", async () => {
    await must(gm, "undo", await rerollInitiative(2, 19));
    expect([await step(maren), await step(maren)]).toEqual(["ok", "locked"]);
    await run(table, gm, "await combat.nextTurn(); await combat.nextTurn()");
    expect([await step(maren), await restOfRound(table, gm)]).toEqual(["ok", ["Maren"]]);
  });

  await test.step("undone after she has acted, the old order returns with the next round", async () => {
    const id = await rerollInitiative(2, 19);
    await run(table, gm, "await combat.nextTurn()");
    await must(gm, "undo", id);
    expect([await restOfRound(table, gm), await restOfRound(table, gm)]).toEqual([["Foe 1", "Foe 2"], last]);
  });
});

test("counting turns neither drags the tracker back nor revives a removed combatant @long", async ({ openTable }) => {
  const table = await openTable();
  const { gm } = await startSolo(table);
  await startCombat(table, gm, "Foe 1", "Maren", "Foe 2", "Tobrin");
  await run(table, gm, "await Promise.all([combat.update({ turn: 1 }), combat.update({ turn: 2 })])");
  expect(await run(table, gm, "return combat.combatant.name")).toBe("Foe 2");
  await run(table, gm, "await Promise.all([combat.turns[2].update({ defeated: true })])");
  await run(table, gm, "await Promise.all([combat.update({ turn: 3 }), combat.turns[2].delete()])");
  expect(await run(table, gm, "return combat.turns.map(({ name }) => name)")).toEqual(["Foe 1", "Maren", "Tobrin"]);
});

inEachSystem("B4: a creature's latest roll stays open, but not into the next session @long", async (table) => {
  const { gm, maren } = await startSolo(table);
  const refusal = async (message: string) =>
    (await api(maren, "use", "@Maren", "bonusAfter", { message })).reason ?? "ok";
  const others = (count: number) =>
    run(
      table,
      gm,
      `const speaker = ChatMessage.getSpeaker({ actor: game.actors.getName("Foe 1") });
      const save = () => new Roll("1d20").toMessage({ speaker }, { create: false });
      await ChatMessage.createDocuments(await Promise.all(Array.from({ length: ${count} }, save)))`,
    );

  const [older, save] = [await roll(maren, "Attack", 5), await roll(maren, "Save", 5)];
  await others(19);
  await expect(maren.card(save).locator(".fate-shards-tray")).toHaveCount(1);
  expect([await refusal(older), await refusal(save)]).toEqual(["closed", "ok"]);

  const forgotten = await roll(maren, "Save", 5);
  await others(50);
  expect(await refusal(forgotten)).toBe("closed");

  const lastWeeks = await roll(maren, "Save", 5);
  await must(gm, "endSession");
  await must(gm, "startSession");
  expect(await refusal(lastWeeks)).toBe("closed");
});
