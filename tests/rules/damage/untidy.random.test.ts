// The evenings that the browser plays a few of, played by the hundred against the rules alone.
import { expect, test } from "vitest";
import { MAX_HP, planEvening, SHARDS, type Step } from "../../e2e/rules/damage/evening";
import { SYSTEMS, type System } from "../../e2e/rules/damage/systems";
import { AWAKE } from "../documents";
import { playing } from "../game";

const EVENINGS = Number(process.env.EVENINGS ?? 25);
const IDS = { Maren: "ann", Tobrin: "bob" };

function play(system: System, seed: number) {
  const game = playing();
  game.do({ type: "setStock", stock: { moderate: 200 } });
  for (const id of Object.values(IDS)) {
    game.adjust(id, { shards: { moderate: SHARDS } });
    Object.assign(game.actors[id], { max: MAX_HP, floor: system !== "pf1", hp: { value: MAX_HP, temp: 0, buffer: 0 } });
  }
  const [attacks, rolls, blows, uses] = [[], [], [], []];
  const click = (roll: number, fits) => {
    const choice = game.choices(rolls[roll]).find(fits)?.id;
    if (choice) game.do({ type: "settleDamage", ...rolls[roll], choice });
  };
  const acts: Record<Step["do"], (id: string, step, user: string) => unknown> = {
    strike(id, { total, roll }) {
      attacks[roll] = game.roll("orc", 13, {
        against: [id],
        dc: system === "pf2e" || system === "dnd5e" ? 15 : undefined,
      });
      rolls[roll] = game.damage("orc", { total, against: [id], attack: attacks[roll].message });
    },
    apply: (id, { roll, total, times, blow }) =>
      (blows[blow] = game.land(id, total * times, { ...rolls[roll], times })),
    type: (id, { amount, pastTemp }) => game.type(id, amount, pastTemp),
    hurt: (id, { amount }) => game.land(id, amount),
    set: (id, { hp }) => (game.actors[id].hp = { ...game.actors[id].hp, ...hp }),
    revert: (_, { blow }) => game.revert(blows[blow]),
    pay: (id, { effect, roll, use }, user) => (uses[use] = game.use(id, effect, rolls[roll], user)),
    giveBack: (_, { roll, total }) => click(roll, ({ kind, from }) => kind === "reduced" && from === total),
    miss(id, { roll, use }) {
      [game.actors[id].state, game.dice] = [AWAKE, [2]];
      uses[use] = game.use(id, "reroll", attacks[roll], "gm");
      click(roll, ({ kind, from }) => kind === "missed" && !(from >= 1 && from <= 5));
    },
    undo: (_, { use }) => game.undo(uses[use]),
    // In pf1 the attack is on the same card.
    delete: (_, { roll }) =>
      [rolls[roll], ...(system === "pf1" ? [attacks[roll]] : [])].map((card) => game.delete(card)),
    leaveCombatOpen: () => undefined,
  };
  for (const { gm, steps } of planEvening(system, seed, 8)) {
    for (const { expected, ...step } of steps) {
      acts[step.do](IDS[step.victim], step, gm ? "gm" : "p1");
      const found = Object.entries(IDS).map(([name, id]) => {
        const { value, temp } = game.actors[id].hp!;
        return [name, { value, temp, shards: game.table.hands.find(({ who }) => who.id === id)!.shards.moderate }];
      });
      expect(Object.fromEntries(found), `seed ${seed}, after ${JSON.stringify(step)}`).toEqual(expected);
    }
  }
}

test.each(SYSTEMS)(
  "S33 B1 B8 untidy evenings as in %s end with the hit points that a tally gives",
  { timeout: 600_000 },
  (system) => {
    for (let seed = 1; seed <= EVENINGS; seed++) play(system, seed);
  },
);
