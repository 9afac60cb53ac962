/** Every kind of command, for the specs that break each of its writes in turn. */
import type { Write } from "../../practice-table/shared/protocol";
import { expect, type Seat, type Table } from "../harness";
import { api, must, setHands, startCombat } from "../module";
import { isArchiving, isTakeover, loadDice, roll, setHp, settlement, stateOf } from "./support";

/** Whether a write is one that a command waits for. */
export const isOfCommand = (write: Write) => !isTakeover(write) && !isArchiving(write);

export interface Evening {
  table: Table;
  gm: Seat;
  player: Seat;
}

export interface Scenario {
  /** Sets the scene, and returns the call to the API. */
  prepare(evening: Evening): Promise<unknown[]> | unknown[];
  /** Who asks; the player by default. */
  byGm?: boolean;
  /** In place of a call: something that the player does, on which the serving tab acts unasked. */
  trigger?(evening: Evening): Promise<unknown>;
  /** What it must leave. */
  leaves: object;
  /** What a trigger changes even if the serving tab does nothing. */
  anyway?: object;
}

const fight = ({ table, gm }: Evening) => startCombat(table, gm, "Foe 1", "Maren");

async function fall(evening: Evening, status: string) {
  await fight(evening);
  await setHp(evening.gm, "Maren", 0);
  await evening.gm.evaluate(async (status) => {
    await game.actors.getName("Maren").toggleStatusEffect(status);
    await game.combat.turns[1].update({ defeated: true });
  }, status);
}

const useOnRoll = async ({ player }: Evening, effect: string) => [
  ...["use", "@Maren", effect],
  { message: await roll(player, "Maren") },
];

async function halving({ gm, player, table }: Evening) {
  const message = await roll(gm, "Foe 1", 7, { formula: "1d8 + 3", flavor: "Damage" });
  await table.settle();
  return [player, "use", "@Maren", "halveDamage", { message }] as const;
}

/** Maren starts with 20 hit points, two hero points, and two shards of each tier but one Miraculous. */
export const SCENARIOS: Record<string, Scenario> = {
  "a reroll": {
    prepare: (evening) => useOnRoll(evening, "reroll"),
    leaves: { Maren: { hand: "1 2 2 1" }, totals: [19] },
  },
  "a reroll in combat": {
    prepare: (evening) => fight(evening).then(() => useOnRoll(evening, "reroll")),
    leaves: { Maren: { hand: "1 2 2 1", locks: "shard" }, totals: [19] },
  },
  "a spent point in combat": {
    prepare: (evening) => fight(evening).then(() => useOnRoll(evening, "bonusAfter")),
    leaves: { Maren: { points: "1 of 2", locks: "hero" }, totals: [15] },
  },
  "a point burned on initiative": {
    async prepare(evening) {
      await fight(evening);
      const message = await roll(evening.player, "Maren", 15, { flags: { core: { initiativeRoll: true } } });
      return ["use", "@Maren", "burnReroll", { message }];
    },
    leaves: { Maren: { points: "1 of 1", initiative: 28 }, totals: [19] },
  },
  "a Miraculous effect": {
    prepare: () => ["use", "@Maren", "grantMajor"],
    leaves: { Maren: { hand: "2 2 2 0" }, pouch: "22 10 4 0", cards: [expect.any(String)] },
  },
  arming: {
    prepare: () => ["use", "@Maren", "rollTwice"],
    leaves: { Maren: { hand: "2 2 2 1" }, ledger: ["arm rollTwice"] },
  },
  "an armed effect meeting its roll": {
    prepare: async ({ player }) => [await must(player, "use", "@Maren", "bonusBefore")],
    trigger: ({ player }) => roll(player, "Maren"),
    leaves: { Maren: { points: "1 of 2" }, totals: [17] },
    anyway: { totals: [13] },
  },
  "halving damage before it lands": {
    prepare: async (evening) => (await halving(evening)).slice(1),
    leaves: { Maren: { hand: "1 2 2 1", hp: 20 } },
  },
  "settling halved damage that was typed in": {
    async prepare(evening) {
      const [player, ...call] = await halving(evening);
      await must(player, ...call);
      await setHp(player, "Maren", 10);
      return settlement(player, call[3].message);
    },
    leaves: { Maren: { hp: 15 }, ledger: ["use halveDamage", expect.stringContaining("settleDamage")] },
  },
  "negating damage that has landed": {
    prepare: ({ player }) => setHp(player, "Maren", 8).then(() => ["use", "@Maren", "negateDamage"]),
    leaves: { Maren: { hand: "2 1 2 1", hp: 20 } },
  },
  wardDeath: {
    prepare: (evening) => fall(evening, "unconscious").then(() => ["use", "@Maren", "wardDeath"]),
    leaves: { Maren: { hand: "0 0 0 0", hp: 3, statuses: "", locks: "shard" } },
  },
  cheatDeath: {
    prepare: (evening) => fall(evening, "dead").then(() => ["use", "@Maren", "cheatDeath"]),
    leaves: { Maren: { points: "0 of 0", statuses: "unconscious", injuries: 1 } },
  },
  retrySave: {
    byGm: true,
    async prepare({ gm }) {
      await gm.evaluate(async () => void (await game.actors.getName("Maren").toggleStatusEffect("prone")));
      return ["use", "@Maren", "retrySave", { dc: 10 }];
    },
    leaves: { Maren: { points: "1 of 2", statuses: "" }, totals: [14], ledger: ["use retrySave", "judge"] },
  },
  "an undo": {
    byGm: true,
    async prepare(evening) {
      await fight(evening);
      return ["undo", await must(evening.player, ...(await useOnRoll(evening, "bonusAfter")))];
    },
    leaves: { Maren: { points: "2 of 2", locks: "" }, totals: [13] },
  },
  "a deal": {
    byGm: true,
    prepare: () => ["startSession"],
    leaves: { Maren: { hand: "5 2 2 1" }, gm: "2 0 0 0", cards: [expect.any(String)] },
  },
  "the end of a session": {
    byGm: true,
    prepare: ({ gm }) => setHands(gm, { gm: { minor: 1 } }).then(() => ["endSession"]),
    leaves: { gm: "0 0 0 0", cards: [expect.any(String)] },
  },
  "an adjustment": {
    byGm: true,
    prepare: () => [
      "adjustAll",
      [
        { holder: "@Maren", shards: { minor: 4 }, heroPoints: 3 },
        { holder: "@Tobrin", mythicTier: 1 },
      ],
    ],
    leaves: { Maren: { hand: "4 2 2 1", points: "3 of 3" }, Tobrin: { points: "5 mythic" } },
  },
  "an import": {
    byGm: true,
    async prepare({ gm }) {
      await must(gm, "adjust", "@Maren", { shards: { minor: 7 }, heroPoints: 1 });
      const file = await api(gm, "exportData");
      await must(gm, "adjustAll", [
        { holder: "@Maren", shards: { minor: 0 }, heroPoints: 3 },
        { holder: "@Tobrin", heroPoints: 0 },
      ]);
      return ["importData", file];
    },
    leaves: { Maren: { hand: "7 2 2 1", points: "1 of 1" }, Tobrin: { points: "2 of 2" }, imports: 2 },
  },
};

/** Seats the GM and Maren's player. `stage` then sets the same scene afresh, however the last one ended. */
export async function openEvening(table: Table) {
  const gm = await table.join("Gamemaster");
  const player = await table.join("Player 1");
  const evening = { table, gm, player };
  await loadDice(gm);
  await must(gm, "startSession");
  await setHands(gm, { Maren: { minor: 2, moderate: 2, major: 2, miraculous: 1 }, gm: {} });
  const file = await api(gm, "exportData");

  async function stage(scenario: Scenario) {
    await gm.evaluate(async () => {
      const maren = game.actors.getName("Maren");
      await Promise.all([
        ChatMessage.deleteDocuments([], { deleteAll: true }),
        game.combats.contents[0]?.delete(),
        maren.deleteEmbeddedDocuments("ActiveEffect", [], { deleteAll: true }),
        maren.update({ "system.attributes.hp.value": 20, "flags.fate-shards.hits": null }),
      ]);
    });
    await must(gm, "importData", file);
    const call = (await scenario.prepare(evening)) as [string, ...unknown[]];
    await table.settle();
    table.network.clearLog();
    return { call, before: await stateOf(player) };
  }

  /** Runs a scenario undisturbed: the states before and after, and the serving tab's writes in between. */
  async function rehearse(scenario: Scenario) {
    const { call, before } = await stage(scenario);
    await (scenario.trigger?.(evening) ?? must(scenario.byGm ? gm : player, ...call));
    await table.settle();
    const after = await stateOf(player);
    expect(after).toMatchObject(scenario.leaves);
    expect(after).not.toEqual(before);
    const writes = table.network.writes.filter((write) => write.tab === gm.peer.tab && isOfCommand(write));
    return { before: { ...before, ...scenario.anyway }, after, writes };
  }

  return { evening, stage, rehearse };
}
