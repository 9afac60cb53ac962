/** The module writes to combatants without disturbing the tracker, or anybody's sheet. */
import { expect } from "../harness";
import { must, startCombat } from "../module";
import { startSolo } from "../ui/support";
import { centralOnBoth, onBoth, setHp, stateOf } from "./support";

const acting = () => game.combat.combatant.name;

centralOnBoth("a lock leaves what another combatant's player is typing on their sheet", async (table) => {
  const { gm, maren } = await startSolo(table, { gm: { minor: 1 } });
  await startCombat(table, gm, "Maren", "Foe 1");
  const field = (await maren.openSheet("Maren")).locator('input[name="name"]');
  await field.fill("Maren the Bo");
  await maren.evaluate(() => {
    globalThis.redraws = 0;
    Hooks.on("renderActorSheetV2", () => void redraws++);
  });
  await must(gm, "use", "@Foe 1", "step");
  await table.settle();
  expect(await stateOf(maren)).toMatchObject({ "Foe 1": { locks: "shard" } });
  expect(await maren.evaluate(() => redraws)).toBe(0);
  await expect(field).toHaveValue("Maren the Bo");
  await expect(field).toBeFocused();
});

onBoth("a rescue whose writes cross a click on End Turn leaves the turn where it went", async (table) => {
  const { gm, maren } = await startSolo(table, {});
  const tobrin = await table.join("Player 2");
  await startCombat(table, gm, "Tobrin", "Foe 1", "Maren");
  await setHp(gm, "Maren", -99);
  await gm.evaluate(async () => {
    const combatant = game.combat.turns.at(-1);
    await combatant.update({ defeated: true });
    await combatant.actor.toggleStatusEffect("dead", { active: true });
  });
  await table.settle();
  // From its first write to a combatant on, all that the GM's tab sends is held up.
  let release: (() => void) | undefined;
  await gm.exposeFunction("holdUp", () => void (release ??= table.network.stall(gm.peer, "up")));
  await gm.evaluate(() => {
    const { prototype } = CONFIG.Combatant.documentClass;
    const { _preUpdate } = prototype;
    prototype._preUpdate = function (...args) {
      return holdUp().then(() => _preUpdate.apply(this, args));
    };
  });
  const rescued = must(maren, "use", "@Maren", "cheatDeath");
  await expect.poll(() => release && table.network.inFlight).toBeTruthy();
  await tobrin.evaluate(() => game.combat.nextTurn().then(Boolean));
  release!();
  await rescued;
  await table.settle();
  expect((await stateOf(gm)).Maren.statuses).not.toContain("out");
  for (const seat of [gm, tobrin]) expect(await seat.evaluate(acting)).toBe("Foe 1");
});
