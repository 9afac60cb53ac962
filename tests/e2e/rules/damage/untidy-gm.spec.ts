/**
 * Plays seeded evenings of an untidy table against a tally of what hit points and shards should be. It uses only the
 * public API and the practice table, so `MODULE_DIR` can point it at any version. `EVENINGS` sets how many are played.
 */
import { expect, type Seat, type Table, test } from "../../harness";
import { must, setHands } from "../../module";
import { MAX_HP, planEvening, SHARDS, type Step, VICTIMS } from "./evening";
import { handsOf } from "./hands";
import { type System, SYSTEMS } from "./systems";

const EVENINGS = Number(process.env.EVENINGS ?? 1);
const SPELLS = 8;

/** What the plan's numbers stand for in Foundry: messages and ledger entries. */
interface Names {
  rolls: Record<number, { attack: string; damage: string }>;
  reports: Record<number, string>;
  uses: Record<number, string>;
}

/** Runs in the page. Takes steps until one leaves something other than the tally expects. */
async function takeSteps([steps, names]: [Step[], Names]) {
  const { api } = game.modules.get("fate-shards");
  const actorOf = (name: string) => game.actors.getName(name);
  const damageOf = (roll?: number) => game.messages.get(names.rolls[roll]?.damage);
  const accepted = (result) => {
    if (!result.ok) throw new Error(`refused: ${result.reason}`);
    return result.id;
  };
  /** Version 1.1 has no choices to make. */
  const click = async (roll: number, fits: (choice) => boolean) => {
    const choice = api.damageChoices?.(damageOf(roll)).find(fits);
    if (choice) accepted(await api.settleDamage(damageOf(roll), choice.id));
  };
  const acts = {
    strike: async ({ victim, total, roll }) => (names.rolls[roll] = await hands.strike(victim, total)),
    apply: async ({ victim, roll, total, times, blow }) =>
      (names.reports[blow] = await hands.apply(victim, names.rolls[roll].damage, total, times)),
    type: ({ victim, amount, pastTemp }) => hands.type(victim, amount, pastTemp),
    hurt: ({ victim, amount }) => hands.hurt(victim, amount),
    set: ({ victim, hp }) => hands.set(victim, hp),
    revert: ({ blow }) => hands.revert(names.reports[blow]),
    pay: async ({ victim, effect, roll, use }) =>
      (names.uses[use] = accepted(await api.use(actorOf(victim), effect, { message: damageOf(roll) }))),
    giveBack: ({ roll, total }) => click(roll, ({ kind, from }) => kind === "reduced" && from === total),
    async miss({ victim, roll, use }) {
      // Typing in hit points raises nobody from the dead, and the dead cannot reroll.
      if (actorOf(victim).statuses.has("dead")) await actorOf(victim).toggleStatusEffect("dead", { active: false });
      practiceTable.scriptDice([2]);
      names.uses[use] = accepted(
        await api.use(actorOf(victim), "reroll", { message: game.messages.get(names.rolls[roll].attack) }),
      );
      // The unrelated losses are of 1 to 5, and the GM knows them for what they are.
      await click(roll, ({ kind, from }) => kind === "missed" && !(from >= 1 && from <= 5));
    },
    undo: async ({ use }) => accepted(await api.undo(names.uses[use])),
    delete: ({ roll }) => damageOf(roll).delete(),
    leaveCombatOpen: ({ victim }) => hands.leaveCombatOpen("Foe 1", victim),
  };
  const found = (name: string) => ({ ...hands.hp(name), shards: api.hand(actorOf(name)).moderate });
  for (const [taken, { expected, ...step }] of steps.entries()) {
    const refusal = await acts[step.do](step as never).then(() => undefined, String);
    await practiceTable.settle();
    const actual = () => Object.fromEntries(Object.keys(expected).map((name) => [name, found(name)]));
    const agrees = () => JSON.stringify(actual()) === JSON.stringify(expected);
    // A price returns a moment after its roll is deleted.
    for (let tries = 0; tries < 5 && !agrees(); tries++) await practiceTable.settle();
    if (refusal || !agrees()) return { names, fault: { taken, step, refusal, expected, actual: actual() } };
  }
  return { names };
}

/** Plays one evening. Returns its first fault, if it has one. */
async function play(table: Table, seats: { gm: Seat; player: Seat }, system: System, seed: number) {
  let names: Names = { rolls: {}, reports: {}, uses: {} };
  let taken = 0;
  for (const { gm, steps } of planEvening(system, seed, SPELLS)) {
    const outcome = await (gm ? seats.gm : seats.player).evaluate(takeSteps, [steps, names] as [Step[], Names]);
    await table.settle();
    if (outcome.fault) return { seed, ...outcome.fault, taken: taken + outcome.fault.taken };
    names = outcome.names;
    taken += steps.length;
  }
  return undefined;
}

for (const [i, system] of SYSTEMS.entries()) {
  test(`S33 B1 B8 in ${system}: an untidy GM ends with the hit points that a tally gives @long`, async ({
    openTable,
  }) => {
    test.setTimeout(60_000 * (1 + EVENINGS));
    const table = await openTable({ system, generation: i < 2 ? 14 : 13 });
    const gm = await table.join("Gamemaster", { clock: 7 });
    const player = await table.join("Player 1", { clock: i % 2 ? 60 : -60 });
    const gms = await handsOf(gm, table.settle);
    await handsOf(player, table.settle);
    await gms.arm();
    await must(gm, "setStock", { minor: 0, moderate: 200, major: 0 });

    const faults = [];
    for (let seed = 1; seed <= EVENINGS; seed++) {
      await gm.evaluate(async () => {
        await ChatMessage.deleteDocuments(game.messages.map(({ id }) => id));
        await Combat.deleteDocuments(game.combats.map(({ id }) => id));
      });
      for (const name of VICTIMS) await gms.restore(name, MAX_HP);
      await must(gm, "startSession", { seats: VICTIMS.map((name) => `@${name}`) });
      await setHands(gm, Object.fromEntries(VICTIMS.map((name) => [name, { moderate: SHARDS }])));
      await table.settle();
      const fault = await play(table, { gm, player }, system, seed);
      if (fault) faults.push(JSON.stringify(fault));
    }
    expect(faults).toEqual([]);
  });
}
