/**
 * What each character's hit points and shards should be, worked out from the rules alone. It shares no code with the
 * module: every answer plays the whole evening again, a point of damage at a time, with each blow as it now stands.
 */

export type Effect = "halveDamage" | "negateDamage";

export interface Roll {
  victim: string;
  total: number;
  /** The use that reduces it, and the reroll by which its attack misses. */
  paid?: Use;
  missed?: Use;
  deleted?: boolean;
}

export interface Use {
  effect: Effect | "reroll";
  victim: string;
  roll?: Roll;
  undone?: boolean;
}

export interface Blow {
  kind: "blow";
  victim: string;
  amount: number;
  roll?: Roll;
  /** It is known to be from its roll: by the system's word, or by that of the use whose click said so. */
  tied?: boolean | Use;
  /** It was typed as this use's card said, with the reduction taken off already. */
  asTold?: Use;
  pastTemp?: boolean;
  reduced?: Use;
  struck?: Use;
  reverted?: boolean;
}

type Happening =
  Blow | { kind: "heal" | "temp"; victim: string; amount: number } | { kind: "revert"; victim: string; blow: Blow };

export class Tally {
  happenings: Happening[] = [];
  uses: Use[] = [];

  constructor(
    readonly max: number,
    /** Hit points stop at 0. */
    readonly floor: boolean,
  ) {}

  hp(victim: string) {
    const hp = { value: this.max, temp: 0 };
    const costs = new Map<Blow, typeof hp>();
    for (const happening of this.happenings.filter((one) => one.victim === victim)) {
      if (happening.kind === "heal") hp.value += happening.amount;
      if (happening.kind === "temp") hp.temp = Math.max(hp.temp, happening.amount);
      if (happening.kind === "revert") {
        hp.value += costs.get(happening.blow)!.value;
        hp.temp += costs.get(happening.blow)!.temp;
      }
      if (happening.kind === "blow") costs.set(happening, this.#deal(hp, happening));
      hp.value = Math.min(hp.value, this.max);
    }
    return hp;
  }

  #deal(hp: { value: number; temp: number }, { amount, reduced, struck, pastTemp }: Blow) {
    const cost = { value: 0, temp: 0 };
    const points = struck || reduced?.effect === "negateDamage" ? 0 : reduced ? amount >> 1 : amount;
    for (let point = 0; point < points; point++) {
      const pool = hp.temp && !pastTemp ? "temp" : "value";
      if (pool === "value" && this.floor && !hp.value) break;
      hp[pool]--;
      cost[pool]++;
    }
    return cost;
  }

  /** How many shards a character has paid and not had back. */
  spent = (victim: string) => this.uses.filter((use) => use.victim === victim && !use.undone).length;

  /** The blows that the system has not taken back. */
  get blows(): Blow[] {
    return this.happenings.filter((one): one is Blow => one.kind === "blow" && !one.reverted);
  }
  tied = (roll: Roll) => this.blows.filter((blow) => blow.roll === roll && blow.tied);
  typed = (roll: Roll) => this.blows.find((blow) => blow.roll === roll && !blow.tied);

  /** A blow lands. Only one that the system ties to its roll is touched by what was paid for that roll. */
  land(blow: Omit<Blow, "kind">): Blow {
    const { roll, tied } = blow;
    const landed: Blow = { kind: "blow", ...blow, ...(tied && { reduced: roll?.paid, struck: roll?.missed }) };
    this.happenings.push(landed);
    return landed;
  }

  /** A reduction is paid for a roll: for all that is tied to it, or else for a typed loss of its full amount. */
  pay(use: Use, roll: Roll) {
    roll.paid = use;
    if (this.tied(roll).length) for (const blow of this.tied(roll)) blow.reduced = use;
    else this.giveBack(roll);
  }

  /** Somebody says that a typed loss was this roll. */
  giveBack(roll: Roll) {
    const typed = this.typed(roll);
    if (typed?.amount === roll.total) Object.assign(typed, { tied: roll.paid, reduced: roll.paid });
  }

  /** A reroll makes the attack miss, and the GM confirms that for whatever was typed. */
  miss(use: Use, roll: Roll) {
    roll.missed = use;
    const typed = this.typed(roll);
    if (typed && !this.tied(roll).length) typed.tied = use;
    for (const blow of this.tied(roll)) blow.struck = use;
  }

  undo(use: Use) {
    use.undone = true;
    for (const holder of [use.roll ?? {}, ...this.happenings]) {
      for (const [key, value] of Object.entries(holder)) if (value === use) Reflect.deleteProperty(holder, key);
    }
  }

  /** The system's own undo takes a blow back. If its roll is gone, nothing has come of that roll after all. */
  revert(blow: Blow) {
    blow.reverted = true;
    this.happenings.push({ kind: "revert", victim: blow.victim, blow });
    if (blow.roll?.deleted) this.delete(blow.roll);
  }

  /** A roll is deleted. Its price returns if nothing has come of it. */
  delete(roll: Roll) {
    roll.deleted = true;
    const { paid } = roll;
    const honored = this.blows.some(
      (blow) => blow.roll === roll && (blow.reduced === paid || (blow.asTold && !blow.tied)),
    );
    if (paid && !honored) paid.undone = true;
  }
}
