/** Plans an untidy evening from a seed: each step, who takes it, and what the tally then says. */
import { seeded } from "../../../rules/game";
import type { System } from "./systems";
import { type Blow, type Effect, type Roll, Tally, type Use } from "./tally";

/** More than an evening can take. Falls are left to the laws of hit points, since a tally knows nothing of death. */
export const MAX_HP = 3000;
export const SHARDS = 40;
export const VICTIMS = ["Maren", "Tobrin"];

/** Rolls, blows and uses are named by their place in the evening. */
export type Act =
  | { do: "strike"; total: number; roll: number }
  | { do: "apply"; roll: number; total: number; times: number; blow: number }
  | { do: "type"; amount: number; pastTemp: boolean; what: string }
  | { do: "hurt"; amount: number }
  | { do: "set"; hp: { value?: number; temp?: number } }
  | { do: "revert"; blow: number }
  | { do: "pay"; effect: Effect; roll?: number; use: number }
  | { do: "giveBack"; roll: number; total: number }
  | { do: "miss"; roll: number; use: number }
  | { do: "undo"; use: number }
  | { do: "delete"; roll: number }
  | { do: "leaveCombatOpen" };

export type Step = Act & {
  victim: string;
  /** The hit points and the number of shards that each victim should have afterwards. */
  expected: Record<string, { value: number; temp: number; shards: number }>;
};

class Planner {
  readonly tally: Tally;
  readonly random: () => number;
  /** Each roll, with the step at which it was made. */
  rolls: (Roll & { step: number })[] = [];
  /** How many rolls had been made when each blow landed, and whether the GM's page applied it. */
  landings = new Map<Blow, { rolls: number; byGm: boolean }>();
  step = 0;
  gm = true;
  victim = "Maren";

  constructor(
    readonly system: System,
    seed: number,
  ) {
    this.tally = new Tally(MAX_HP);
    this.random = seeded(seed);
  }

  between = (least: number, most: number) => least + Math.floor(this.random() * (most - least + 1));
  pick = <T>(list: T[]): T | undefined => list[this.between(0, list.length - 1)];
  get hp() {
    return this.tally.hp(this.victim);
  }

  /** One of the latest rolls against the victim. */
  recentRoll(count: number, fits: (roll: Roll & { step: number }) => unknown = () => true) {
    return this.pick(
      this.rolls.slice(-count).filter((roll) => roll.victim === this.victim && !roll.deleted && fits(roll)),
    );
  }

  land(blow: Omit<Blow, "kind" | "victim">) {
    const landed = this.tally.land({ ...blow, victim: this.victim });
    this.landings.set(landed, { rolls: this.rolls.length, byGm: this.gm });
    return this.tally.happenings.indexOf(landed);
  }

  newUse(effect: Use["effect"], roll?: Roll): [Use, number] {
    const use = { effect, roll, victim: this.victim };
    return [use, this.tally.uses.push(use) - 1];
  }
}

function strike(plan: Planner): Act | undefined {
  if (!plan.gm) return undefined;
  // No total is another's half or an unrelated amount, so what a GM types says which roll they mean.
  const total = 24 + 2 * (plan.rolls.length % 12);
  return { do: "strike", total, roll: plan.rolls.push({ victim: plan.victim, total, step: plan.step }) - 1 };
}

/** Late, twice, at half or double. */
function apply(plan: Planner): Act | undefined {
  const roll = plan.system !== "generic" && plan.recentRoll(5);
  if (!roll) return undefined;
  const times = plan.pick([1, 1, 1, 0.5, 2])!;
  const blow = plan.land({ amount: roll.total * times, roll, applied: true });
  return { do: "apply", roll: plan.rolls.indexOf(roll), total: roll.total, times, blow };
}

/** The whole roll, or the half that its card asks for. */
function typeRoll(plan: Planner): Act | undefined {
  const { tally } = plan;
  const isFresh = (roll: Roll & { step: number }) => plan.step - roll.step < 12 && !roll.missed;
  const roll = plan.recentRoll(2, (one) => isFresh(one) && !tally.blows.some((blow) => blow.roll === one));
  if (!roll) return undefined;
  const asTold = roll.paid?.effect === "halveDamage" && plan.random() < 0.6 ? roll.paid : undefined;
  const amount = asTold ? roll.total / 2 : roll.total;
  const pastTemp = plan.hp.temp > 0 && plan.random() < 0.2;
  plan.land({ amount: roll.total, roll, reduced: asTold, pastTemp });
  return { do: "type", amount, pastTemp, what: asTold ? "as told" : "the whole roll" };
}

function hurt(plan: Planner): Act | undefined {
  const amount = plan.between(1, 5);
  const typed = plan.system === "generic" || plan.random() < 0.5;
  plan.land({ amount });
  return typed ? { do: "type", amount, pastTemp: false, what: "unrelated" } : { do: "hurt", amount };
}

function heal({ tally, hp, victim, between }: Planner): Act | undefined {
  const amount = Math.min(between(5, 60), MAX_HP - hp.value);
  if (!amount) return undefined;
  tally.happenings.push({ kind: "heal", victim, amount });
  return { do: "set", hp: { value: hp.value + amount } };
}

function grantTemp({ tally, hp, victim, between }: Planner): Act {
  const temp = hp.temp + between(1, 12);
  tally.happenings.push({ kind: "temp", victim, amount: temp });
  return { do: "set", hp: { temp } };
}

/** pf2e's own undo. A player has the button only on their own reports. */
function revert(plan: Planner): Act | undefined {
  const { tally, victim } = plan;
  const isReported = (blow: Blow) =>
    blow.victim === victim && blow.applied && (plan.gm || !plan.landings.get(blow)?.byGm);
  const blow = plan.system === "pf2e" && plan.pick(tally.blows.slice(-5).filter(isReported));
  if (!blow) return undefined;
  blow.reverted = true;
  return { do: "revert", blow: tally.happenings.indexOf(blow) };
}

const someEffect = (plan: Planner) => plan.pick<Effect>(["halveDamage", "halveDamage", "negateDamage"])!;

function payOnCard(plan: Planner): Act | undefined {
  const roll = plan.recentRoll(plan.gm ? 5 : 3, ({ paid, missed }) => !paid && !missed);
  const hasLanded = plan.tally.blows.some((blow) => blow.roll === roll);
  // At full hit points there may be nothing to give back.
  if (!roll || (hasLanded && plan.hp.value === MAX_HP)) return undefined;
  const effect = someEffect(plan);
  const [use, index] = plan.newUse(effect, roll);
  plan.tally.pay(use, roll);
  return { do: "pay", effect, roll: plan.rolls.indexOf(roll), use: index };
}

function payFromHand(plan: Planner): Act | undefined {
  const blow = plan.tally.blows.findLast(({ victim }) => victim === plan.victim);
  if (!blow || blow.reduced || blow.struck || plan.hp.value === MAX_HP) return undefined;
  const { roll } = blow;
  if ((roll && (roll.paid || roll.missed)) || plan.rolls.length - plan.landings.get(blow)!.rolls > 2) return undefined;
  const effect = someEffect(plan);
  const [use, index] = plan.newUse(effect, roll);
  if (roll && !roll.deleted) plan.tally.pay(use, roll);
  else blow.reduced = use;
  return { do: "pay", effect, use: index };
}

function giveBack(plan: Planner): Act | undefined {
  const { tally } = plan;
  const isOwed = (roll: Roll) => roll.paid && !roll.missed && tally.of(roll).some(({ reduced }) => !reduced);
  const roll = plan.recentRoll(4, isOwed);
  if (!roll) return undefined;
  tally.pay(roll.paid!, roll);
  return { do: "giveBack", roll: plan.rolls.indexOf(roll), total: roll.total };
}

/** The GM's tab throws the new die, so only there can it be fixed. */
function miss(plan: Planner): Act | undefined {
  const roll = plan.gm && plan.hp.value > 0 && plan.recentRoll(3, ({ missed }) => !missed);
  if (!roll) return undefined;
  const [use, index] = plan.newUse("reroll", roll);
  plan.tally.miss(use, roll);
  return { do: "miss", roll: plan.rolls.indexOf(roll), use: index };
}

function undo(plan: Planner): Act | undefined {
  const { tally } = plan;
  const use =
    plan.gm && plan.pick(tally.uses.filter(({ undone, victim }) => !undone && victim === plan.victim).slice(-4));
  if (!use) return undefined;
  tally.undo(use);
  return { do: "undo", use: tally.uses.indexOf(use) };
}

function deleteRoll(plan: Planner): Act | undefined {
  const roll = plan.gm && plan.recentRoll(4);
  if (!roll) return undefined;
  plan.tally.delete(roll);
  return { do: "delete", roll: plan.rolls.indexOf(roll) };
}

const leaveCombatOpen = ({ gm }: Planner): Act | undefined => (gm ? { do: "leaveCombatOpen" } : undefined);

/** Each kind of step, as often as it is tried. */
const KINDS = (
  [
    [strike, 9],
    [apply, 8],
    [typeRoll, 7],
    [hurt, 4],
    [heal, 4],
    [grantTemp, 3],
    [revert, 4],
    [payOnCard, 9],
    [payFromHand, 3],
    [giveBack, 8],
    [miss, 3],
    [undo, 4],
    [deleteRoll, 2],
    [leaveCombatOpen, 1],
  ] as const
).flatMap(([kind, weight]) => Array<typeof kind>(weight).fill(kind));

/** An evening, in spells that the GM and Maren's player take by turns. */
export function planEvening(system: System, seed: number, spells: number): { gm: boolean; steps: Step[] }[] {
  const plan = new Planner(system, seed);
  const expected = () =>
    Object.fromEntries(
      VICTIMS.map((name) => [name, { ...plan.tally.hp(name), shards: SHARDS - plan.tally.spent(name) }]),
    );
  return Array.from({ length: spells }, (_, spell) => {
    const steps: Step[] = [];
    plan.gm = spell % 2 === 0;
    while (steps.length < (plan.gm ? 15 : 5)) {
      plan.victim = plan.gm && plan.random() < 0.25 ? "Tobrin" : "Maren";
      const act = plan.pick(KINDS)!(plan);
      if (!act) continue;
      steps.push({ ...act, victim: plan.victim, expected: expected() });
      plan.step++;
    }
    return { gm: plan.gm, steps };
  });
}
