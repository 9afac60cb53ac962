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
  /** The system named its roll. Without this it was typed, and is tied by its amount. */
  applied?: boolean;
  pastTemp?: boolean;
  reduced?: Use;
  struck?: Use;
  reverted?: boolean;
}

type Happening = Blow | { kind: "heal" | "temp"; victim: string; amount: number };

export class Tally {
  happenings: Happening[] = [];
  uses: Use[] = [];

  constructor(readonly max: number) {}

  hp(victim: string) {
    const hp = { value: this.max, temp: 0 };
    for (const happening of this.happenings.filter((one) => one.victim === victim)) {
      if (happening.kind === "heal") hp.value += happening.amount;
      if (happening.kind === "temp") hp.temp = Math.max(hp.temp, happening.amount);
      if (happening.kind === "blow" && !happening.reverted) this.#deal(hp, happening);
      hp.value = Math.min(hp.value, this.max);
    }
    return hp;
  }

  #deal(hp: { value: number; temp: number }, { amount, reduced, struck, pastTemp }: Blow) {
    const points = struck || reduced?.effect === "negateDamage" ? 0 : reduced ? amount >> 1 : amount;
    for (let point = 0; point < points; point++) {
      const pool = hp.temp && !pastTemp ? "temp" : "value";
      hp[pool]--;
    }
  }

  /** How many shards a character has paid and not had back. */
  spent = (victim: string) => this.uses.filter((use) => use.victim === victim && !use.undone).length;

  /** The blows that the system has not taken back. */
  get blows(): Blow[] {
    return this.happenings.filter((one): one is Blow => one.kind === "blow" && !one.reverted);
  }
  of = (roll: Roll) => this.blows.filter((blow) => blow.roll === roll);

  /** A blow lands. What is typed stays as typed, so only one that is applied meets what was paid for its roll. */
  land(blow: Omit<Blow, "kind">): Blow {
    const { roll, applied } = blow;
    const landed: Blow = { kind: "blow", ...blow, ...(applied && { reduced: roll?.paid, struck: roll?.missed }) };
    this.happenings.push(landed);
    return landed;
  }

  /** A reduction is paid for a roll, or somebody clicks to have it come off a typed loss. */
  pay(use: Use, roll: Roll) {
    roll.paid = use;
    for (const blow of this.of(roll)) blow.reduced = use;
  }

  /** A reroll makes the attack miss. */
  miss(use: Use, roll: Roll) {
    roll.missed = use;
    for (const blow of this.of(roll)) blow.struck = use;
  }

  undo(use: Use) {
    use.undone = true;
    for (const holder of [use.roll ?? {}, ...this.happenings]) {
      for (const [key, value] of Object.entries(holder)) if (value === use) Reflect.deleteProperty(holder, key);
    }
  }

  /** A roll is deleted. Its price returns if nothing has come of it. */
  delete(roll: Roll) {
    roll.deleted = true;
    const { paid } = roll;
    if (paid && !this.of(roll).some(({ reduced }) => reduced === paid)) paid.undone = true;
  }
}
