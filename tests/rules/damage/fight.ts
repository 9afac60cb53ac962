// A fight as a list of steps, played by a table that marks every fall. A step that is played gives back just what
// happened, so that the same things can be made to happen in another history.
import fc from "fast-check";
import { leftOf } from "../../../src/rules/damage/play";
import { duesOf } from "../../../src/rules/damage/amounts";
import type { DamageChoice } from "../../../src/rules/damage/choices";
import { fateOf } from "../../../src/rules/damage/fate";
import { tiedHits } from "../../../src/rules/damage/hits";
import type { Command } from "../../../src/rules/decide";
import { SYSTEMS, type System } from "../bodies";
import { Game } from "../game";

const MAX_HP = 30;
const [MISS, HIT, CRITICAL] = [4, 12, 19];
const GIVE_BACK = ["reduced", "missed"];
const PAYERS = ["bob", "cat", "ann"];

/** Rolls are named by their step. All their amounts are even and all others odd, so no loss looks like another's. */
export interface Step {
  id: number;
  do: string;
  /** The step whose roll or entry it is about. Until it is played, how many such steps back that is. */
  of?: number;
  amount?: number;
  face?: number;
  how?: string;
  times?: number;
  /** The attack has a known defense. */
  known?: boolean;
  /** The module dealt it, so an undo takes it back whole. */
  dealt?: boolean;
  /** It was typed although the card asked for nothing. */
  despite?: boolean;
  /** Its roll was struck out as it was typed. */
  struck?: boolean;
}

const back = fc.nat(2);
const total = fc.constantFrom(8, 16, 24, 32, 72);
const odd = fc.constantFrom(1, 3, 7, 13, 21, 61);
const face = fc.constantFrom(MISS, HIT, CRITICAL);
const saveFace = fc.constantFrom(1, 5, 5, 15, 20);
const how = fc.constantFrom("card", "card", "asked", "deal", "typed", "typed and left");
const kind = (weight: number, name: string, fields = {}) => ({
  weight,
  arbitrary: fc.record({ do: fc.constant(name), ...fields }, { noNullPrototype: true }),
});

const PLAY = [
  kind(7, "attack", { amount: total, face: fc.constantFrom(HIT, HIT, HIT, CRITICAL, MISS), known: fc.boolean() }),
  kind(2, "area", { amount: total, face }),
  kind(2, "rollDamage", { of: back, amount: total }),
  kind(12, "apply", { of: fc.constantFrom(0, 0, 0, 1, 2), how, times: fc.constantFrom(1, 1, 1, 0.5, 2) }),
  kind(3, "hurt", { amount: odd, how: fc.constantFrom("macro", "typed") }),
  kind(3, "heal", { amount: odd, how: fc.constantFrom("macro", "typed") }),
  kind(2, "temp", { amount: odd }),
  kind(3, "recoverHp"),
  kind(4, "deathSave", { face: saveFace }),
  kind(3, "wardDeath"),
  kind(3, "cheatDeath"),
  kind(3, "halveDamage", { of: back }),
  kind(3, "negateDamage", { of: back }),
  kind(3, "reroll", { of: back, face }),
  kind(2, "foeRerolls", { of: back, face }),
  kind(2, "rerollDeathSave", { face: saveFace }),
  kind(2, "strideAway", { of: back }),
  kind(4, "settle", { of: back }),
];

const numbered = (steps): Step[] => steps.map((step, id) => ({ ...step, id }));
const stepsOf = (kinds, maxLength: number) => fc.array(fc.oneof(...kinds), { maxLength, size: "max" });

/** A fight begins with a wound and an attack, so that most have a fall. */
const fightOf = (kinds) =>
  fc
    .tuple(fc.constantFrom(1, 13, 21, 27), PLAY[0].arbitrary, stepsOf(kinds, 24))
    .map(([amount, attack, steps]) => numbered([{ do: "hurt", how: "macro", amount }, attack, ...steps]));

export const fights = fightOf(PLAY);
export const fightsWithUndos = fightOf([...PLAY, kind(4, "undo", { of: fc.nat(4) })]);
export const sequels = stepsOf(PLAY, 6).map(numbered);
export const systems = fc.constantFrom(...SYSTEMS);

/** Everyone has more to pay with than a fight can use. Every history starts from this one table. */
function richTable() {
  const game = new Game({ draw: 0, gmDraw: 0, gmDrawPerSeat: 0 });
  game.do({ type: "setRules", rules: { predestination: false, heroPoints: { first: 10, cap: 10 } } });
  game.do({ type: "setStock", stock: { minor: 0, moderate: 0, major: 400 } });
  for (const id of ["wolf", "guard", "ogre", "monk"]) delete game.actors[id];
  game.start(...PAYERS);
  for (const holder of [...PAYERS, "gm"]) game.adjust(holder, { shards: { major: 100 } });
  return game;
}
const RICH = richTable();

export class Fight {
  readonly game: Game;
  /** The steps that did anything, each as it came out. */
  readonly happened: Step[] = [];
  /** Why a step was refused, by its id. */
  readonly refusals = new Map<number, string>();
  /** The ledger entries that each step made. */
  readonly entries = new Map<number, string[]>();
  readonly seen = new Set<"fall" | "rescue" | "undo">();
  readonly #rolls = new Map<number, { d20: { message: string }; damage?: { message: string }; step: Step }>();
  #step!: Step;

  /** With `again`, the steps are those that happened in another history. */
  constructor(
    readonly system: System,
    readonly again = false,
  ) {
    this.game = RICH.fastCopy();
    this.game.playAs("ann", system, MAX_HP);
  }

  get life() {
    return this.game.life("ann");
  }

  /** All that the laws compare: every pool, every mark on the sheet, and what the rules make of them. */
  get body() {
    const { hp, state } = this.game.actors.ann;
    return { hp, state, life: this.life };
  }

  play(steps: Step[]) {
    for (const step of steps) this.take(this.again ? step : { ...step, of: this.#resolve(step) });
    return this;
  }

  /** Takes a step whose `of` is the id of another. */
  take(step: Step) {
    this.#step = step;
    const outcome = ACTS[step.do](this, step, this.#rolls.get(step.of!));
    if (outcome) this.happened.push({ ...step, ...(outcome !== true && outcome) });
    if (this.life !== "up") this.seen.add("fall");
  }

  #resolve({ do: name, of }: Step) {
    if (of === undefined) return undefined;
    const ids =
      name === "undo"
        ? [...this.entries.keys()]
        : [...this.#rolls.keys()].filter((id) => this.#rolls.get(id)!.step.do !== "deathSave");
    return ids.at(-1 - (of % ids.length));
  }

  /** Sends a command as the GM, for whom no roll is too old. */
  send(command: Command, ...dice: number[]) {
    this.game.dice = dice;
    const entry = this.game.send(command);
    const { id } = this.#step;
    if (typeof entry === "string") return !this.refusals.set(id, entry);
    if (entry.type === "undo") this.seen.add("undo");
    else this.entries.set(id, [...(this.entries.get(id) ?? []), entry.id]);
    return true;
  }

  use = (actor: string, effect, options = {}, ...dice: number[]) =>
    this.send({ type: "use", actor, effect, ...options }, ...dice);

  note(step: Step, d20, damage?) {
    return !!this.#rolls.set(step.id, { d20, damage, step });
  }

  latestDeathSave = () => [...this.#rolls.values()].findLast(({ step }) => step.do === "deathSave")?.step.id;
  rollOf = (id?: number) => this.#rolls.get(id!);

  /** Makes the first choice of these kinds, and says which that was. Saying how an attack came out is `ruled`. */
  click(roll, ...kinds: string[]) {
    const kindOf = ({ kind, verdict }: DamageChoice) => (verdict && kind === "missed" ? "ruled" : kind);
    // The GM knows an unrelated loss for what it is.
    const choice = this.game.choices(roll).find((one) => kinds.includes(kindOf(one)) && (!one.hit || one.hit.roll));
    return choice && this.send({ type: "settleDamage", ...roll, choice: choice.id }) && kindOf(choice);
  }

  /** Types a loss. One that would stop at 0 with no roll to tell of the rest is dealt by a macro, which says its amount. */
  type(amount: number, fromRoll: boolean) {
    const { hp, floor } = this.game.actors.ann;
    const isCutShort = floor && amount >= hp!.value + hp!.temp;
    if (isCutShort && (!fromRoll || !hp!.value || this.again)) this.game.hit("ann", amount);
    else this.game.type("ann", amount);
  }
}

function rollDamage(fight: Fight, roll, total: number) {
  const critical = roll.step.known && fight.game.outcome(roll.d20) === 3;
  roll.damage = fight.game.damage("orc", { total, critical, against: ["ann"], attack: roll.d20.message });
  return true;
}

/** Types, or has the module deal, the newest roll. Anything older is applied from its card. */
function applyByHand(fight: Fight, { how, struck }: Step, roll) {
  const { game } = fight;
  const context = game.context();
  const [damage, victim] = [context.world.damage(roll.damage.message, 0)!, context.world.creature("ann")!];
  const isNewest = [...context.world.damageRolls()][0].message === damage.message && damage.open;
  // How much of it is due must not hang on a reroll that only one of the histories has.
  const isSettled =
    !game.documents.messages[roll.d20.message].d20s[0].bought.length ||
    (roll.step.do === "attack" && !roll.turnedCritical);
  if (!isNewest || !isSettled || tiedHits(victim, damage).length) return undefined;
  const [{ fixed }] = duesOf(context, damage, victim);
  const fate = fateOf(context, damage, victim);
  const asked = leftOf(fixed, fate);
  if (!fixed) return undefined;
  if (how === "deal" && fight.click(roll.damage, "deal", "done")) return { dealt: true };
  if (how === "asked" && asked) fight.type(asked, true);
  else {
    // All that is left may be what the card asked for, or more, so nobody could tell what was meant.
    fight.type(fixed, asked === fixed);
    // A GM who typed the damage of a hit has not insisted on that of a miss.
    const missesOnlyHere = fight.again && !!fate.struck && !struck;
    if (how !== "typed and left" || missesOnlyHere) fight.click(roll.damage, ...GIVE_BACK);
  }
  return { despite: !asked, struck: !!fate.struck };
}

const ACTS: Record<string, (fight: Fight, step: Step, roll) => unknown> = {
  attack(fight, step) {
    const known = step.known || step.face === MISS;
    const d20 = fight.game.roll("orc", step.face!, { against: ["ann"], modifier: 8, dc: known ? 15 : undefined });
    fight.note({ ...step, known }, d20);
    return step.face === MISS || rollDamage(fight, fight.rollOf(step.id), step.amount!);
  },
  area(fight, step) {
    const d20 = fight.game.roll("ann", step.face!, { kind: "save", dc: 15, range: [1, 2] });
    return fight.note(step, d20, fight.game.damage("orc", { total: step.amount, saves: { ann: d20.message } }));
  },
  rollDamage: (fight, { amount }, roll) =>
    roll && !roll.damage && fight.game.outcome(roll.d20)! > 1 && rollDamage(fight, roll, amount!),
  apply(fight, step, roll) {
    const { how, times } = step;
    if (!roll?.damage) return false;
    if (how !== "card") return applyByHand(fight, step, roll);
    const { total } = fight.game.documents.messages[roll.damage.message].damage[0];
    return !!fight.game.hit("ann", total * times!, { ...roll.damage, times });
  },
  hurt(fight, { amount, how }) {
    if (how === "typed") fight.type(amount!, false);
    else fight.game.hit("ann", amount!);
    return true;
  },
  /**
   * Nobody heals the dead. Typed healing is only what fitted, and what is wasted whole leaves no trace. The other
   * history gets the same amount, even if less of it fits there.
   */
  heal(fight, { amount, how }) {
    const room = MAX_HP - fight.game.hp("ann");
    if (fight.life === "dead" || !room) return false;
    const healed = how === "typed" && !fight.again ? Math.min(room, amount!) : amount!;
    fight.game.heal("ann", healed);
    return { amount: healed };
  },
  temp: (fight, { amount }) => fight.life !== "dead" && fight.game.grantTemp("ann", amount!),
  recoverHp: (fight) => fight.use("ann", "recoverHp"),
  deathSave: (fight, step) =>
    fight.life === "dying" &&
    ["dnd5e", "pf2e"].includes(fight.system) &&
    fight.note(step, fight.game.deathSave("ann", step.face!)),
  wardDeath(fight) {
    const actor = PAYERS.find((id) => fight.game.table.hands.find(({ who }) => who.id === id)!.shards.major > 1);
    return actor !== "ann" && fight.use(actor!, "wardDeath", { ally: "ann" }) && !!fight.seen.add("rescue");
  },
  cheatDeath: (fight) => fight.use("ann", "cheatDeath") && !!fight.seen.add("rescue"),
  halveDamage: (fight, _, roll) => roll?.damage && fight.use("ann", "halveDamage", roll.damage),
  negateDamage: (fight, _, roll) => roll?.damage && fight.use("ann", "negateDamage", roll.damage),
  reroll: (fight, { face }, roll) => roll && rerollBy("ann", fight, face!, roll),
  foeRerolls: (fight, { face }, roll) => roll?.step.do === "attack" && rerollBy("orc", fight, face!, roll),
  rerollDeathSave(fight, step) {
    const of = fight.again ? step.of : fight.latestDeathSave();
    const save = fight.rollOf(of);
    return save && fight.use("ann", "reroll", save.d20, step.face!) && { of };
  },
  strideAway(fight, { id }, roll) {
    if (!roll || !fight.use("ann", "stride", roll.step.do === "area" ? roll.damage : roll.d20)) return false;
    fight.send({ type: "outOfRange", id: fight.entries.get(id)![0] });
    return true;
  },
  settle(fight, { how }, roll) {
    // Giving back fate's share is one click, whatever that share is in each history.
    const kinds = how ? (GIVE_BACK.includes(how) ? GIVE_BACK : [how]) : [...GIVE_BACK, "ruled", "corrected"];
    const kind = roll?.damage && fight.click(roll.damage, ...kinds);
    return kind && { how: kind };
  },
  undo: (fight, { of }) => fight.entries.has(of!) && fight.send({ type: "undo", id: fight.entries.get(of!)![0] }),
};

function rerollBy(actor: string, fight: Fight, face: number, roll) {
  roll.turnedCritical ||= face !== MISS && [face, roll.step.face].includes(CRITICAL);
  return fight.use(actor, actor === "ann" ? "rerollBest" : "reroll", roll.d20, face);
}
