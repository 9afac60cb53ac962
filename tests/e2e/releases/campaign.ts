/** Four sessions under house rules, the last left in mid-fight, so that a world holds every kind of saved record. */
import { roll, setHp, settlement } from "../foundry/support";
import type { Seat, Table } from "../harness";
import { markVillain, must, setHands, startCombat } from "../module";
import { shift } from "../ui/map/support";

interface Evening {
  table: Table;
  gm: Seat;
}

const PARTY = { seats: ["@Maren", "@Tobrin", "@Isolde", "@Quill"] };

const setLevel = async ({ table, gm }: Evening, name: string, level: number) => {
  await gm.evaluate(
    async ([name, level]) => void (await game.actors.getName(name).update({ "system.details.level": level })),
    [name, level],
  );
  await table.settle();
};

/** A creature rolls a 4, and uses an effect on it. Any new die shows 17. */
async function useOnRoll({ table, gm }: Evening, name: string, effect: string, options = {}, card = {}) {
  const message = await roll(gm, name, 4, card);
  await table.settle();
  await gm.scriptDice(17);
  return must(gm, "use", `@${name}`, effect, { message, ...options });
}

async function damageRoll({ table, gm }: Evening, foe: string) {
  const message = await roll(gm, foe, 7, { formula: "1d8 + 3", flavor: "Damage" });
  await table.settle();
  return message;
}

/** By the rules as written: a deed, a burned point, a story, a private roll, an undo and a death cheated. */
async function firstSession(evening: Evening) {
  const { gm, table } = evening;
  await must(gm, "startSession", PARTY);
  await setHands(gm, { Maren: { minor: 3, major: 1 }, Tobrin: { minor: 2, moderate: 1 }, gm: { minor: 2 } });
  await must(gm, "narrate", await useOnRoll(evening, "Maren", "reroll"), "The wind turns.");
  await must(gm, "undo", await useOnRoll(evening, "Tobrin", "reroll"));
  await useOnRoll(evening, "Tobrin", "burnReroll");
  await useOnRoll(evening, "Foe 1", "reroll", {}, { whisper: [await gm.evaluate(() => game.user.id)] });
  await must(gm, "addMiraculous", "Held the bridge at Kraków");
  await setHands(gm, { Maren: { minor: 2, major: 1, miraculous: 1 } });
  await setHp(gm, "Quill", 0);
  await gm.evaluate(async () => void (await game.actors.getName("Quill").toggleStatusEffect("dead")));
  await table.settle();
  await must(gm, "use", "@Quill", "cheatDeath");
  await must(gm, "setInjury", "@Quill", { text: "A lost eye", cure: "Regenerate" });
  await setLevel(evening, "Maren", 4);
  await setLevel(evening, "Tobrin", 8);
  await must(gm, "endSession");
}

/** The cap and the milestones change, levels are gained under them, and Isolde ascends. */
async function secondSession(evening: Evening) {
  const { gm } = evening;
  await must(gm, "startSession", PARTY);
  const rules = {
    tiers: { minor: { name: "White", color: "#f4f1ea" } },
    effects: { step: { tier: "moderate" }, bonusAfter: { bonus: 3 } },
    heroPoints: { first: 2, cap: 5, firstLevel: 3, everyLevels: 3 },
  };
  await must(gm, "setRules", rules, { draw: 2 });
  await setLevel(evening, "Maren", 6);
  await useOnRoll(evening, "Maren", "burnReroll", { narration: "Not today." });
  await useOnRoll(evening, "Tobrin", "bonusAfter");
  await must(gm, "adjust", "@Isolde", { mythicTier: 2 });
  await useOnRoll(evening, "Isolde", "burnReroll");
  await must(gm, "addMiraculous", "Woke the drowned king");
  await setHands(gm, { Tobrin: { minor: 2, miraculous: 1 } });
  await must(gm, "use", "@Tobrin", "shiftResult", { message: await roll(gm, "Tobrin", 9) });
  await must(gm, "endSession");
}

/** A reward, a real die, a villain and a counted Stride. It is never ended: the next one begins over it. */
async function thirdSession(evening: Evening) {
  const { gm, table } = evening;
  await must(gm, "startSession", PARTY);
  await setLevel(evening, "Tobrin", 9);
  await must(gm, "adjust", "@Quill", { heroPoints: 1 });
  await setHands(gm, { Tobrin: { minor: 2, moderate: 1 } });
  await useOnRoll(evening, "Tobrin", "reroll");
  await must(gm, "reward", ["@Tobrin", "@Quill"], { shards: 1, points: 1, reason: "A fine speech" });
  await must(gm, "use", "@Tobrin", "reroll", { message: await roll(gm, "Tobrin", 4), face: 15 });
  await markVillain(gm, "Foe 2");
  await must(gm, "use", "@Tobrin", "stride");
  await shift(table, gm, "Tobrin", -2);
}

/** Locks, hits, a Halve that has landed and one that waits, a lasting effect and a ready one. */
async function fight(evening: Evening) {
  const { gm, table } = evening;
  await must(gm, "startSession", PARTY);
  await setHands(gm, {
    Maren: { minor: 3, major: 1, miraculous: 1 },
    Tobrin: { minor: 2, moderate: 2 },
    Isolde: { minor: 2, major: 1 },
    gm: { minor: 2, moderate: 1 },
  });
  await useOnRoll(evening, "Maren", "reroll", { narration: "The rope holds." });
  const landed = await damageRoll(evening, "Foe 2");
  await must(gm, "use", "@Isolde", "halveDamage", { message: landed });
  await setHp(gm, "Isolde", await gm.evaluate(() => game.actors.getName("Isolde").system.attributes.hp.value - 10));
  await table.settle();
  await must(gm, ...(await settlement(gm, landed)));
  await startCombat(table, gm, "Isolde", "Foe 1", "Maren", "Tobrin");
  await must(gm, "use", "@Isolde", "extraAction");
  await must(gm, "use", "@Isolde", "mythicPower");
  await useOnRoll(evening, "Tobrin", "bonusAfter");
  await useOnRoll(evening, "Foe 1", "reroll");
  await setHp(gm, "Maren", 16);
  await must(gm, "use", "@Maren", "halveDamage", { message: await damageRoll(evening, "Foe 1") });
  await must(gm, "use", "@Tobrin", "rollTwice");
}

export async function playCampaign(evening: Evening) {
  // The lowest tier is always drawn, so the GM never has a Miraculous shard to trade.
  await evening.gm.evaluate(() => void (CONFIG.Dice.randomUniform = () => 0.3));
  for (const session of [firstSession, secondSession, thirdSession, fight]) await session(evening);
  await evening.table.settle();
}
