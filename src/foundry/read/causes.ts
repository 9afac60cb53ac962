/** Which attack and which save a damage roll hangs on. Systems link them by action, and the order of chat does the rest. */
import { mayBeAttack } from "../../rules/effects/shared/range";
import { CRITICAL_SUCCESS, SUCCESS, outcomeOf } from "../../rules/model/degrees";
import type { D20Roll, Hanging } from "../../rules/model/world";
import type { D20Reading, DamageReading } from "../../systems/adapter";
import { uuidOf } from "../../util/uuid";
import { damageIn } from "./damage";
import type { Message } from "./messages";
import { rollerOf } from "./players";
import { isRolled, recentMessages } from "./recent";
import { type Reader, recentD20s } from "./rolls";

/** How far from its damage an attack or save may be, in messages. */
const NEARBY = 30;

/** The messages near one, each list starting with the nearest. */
function around(message: Message): { before: Message[]; after: Message[] } {
  const messages = recentMessages();
  const age = messages.indexOf(message);
  if (age < 0) return { before: [], after: [] };
  return {
    before: messages.slice(age + 1, age + NEARBY),
    after: messages.slice(Math.max(0, age - NEARBY), age).reverse(),
  };
}

/** The messages before the first that passes a test, and those after it. */
function splitAt(messages: Message[], test: (message: Message) => boolean): [Message[], Message[]] {
  const place = messages.findIndex(test);
  return place < 0 ? [messages, []] : [messages.slice(0, place), messages.slice(place + 1)];
}

/** The actions that a damage roll came from: its own, or on a merged card those of its parts. */
const actionsOf = ({ action, parts = [] }: DamageReading): (string | undefined)[] =>
  parts.some((part) => part.action) ? [...new Set(parts.flatMap((part) => part.action ?? []))] : [action];

const belongsTo = (d20: D20Reading, action: string | undefined): boolean =>
  d20.action === action || (action !== undefined && d20.item === action);

/** The outcomes that a natural 1 and a natural 20 are taken to have where no DC is known. */
const OUTCOME_OF_NATURAL = new Map<number | null, number>([
  [1, 0],
  [20, 3],
]);

/** The search for what one action of one damage roll hangs on. */
class Search {
  readonly #roller: string | undefined;
  readonly #before: Message[];
  readonly #after: Message[];

  constructor(
    private readonly world: Reader,
    private readonly message: Message,
    private readonly damage: DamageReading,
    private readonly action: string | undefined,
  ) {
    const { before, after } = around(message);
    const begins = (other: Message): boolean => !!action && world.open(other).parsed.begins === action;
    // The card that began this use may hold saves of its own.
    const opening = before.findIndex(begins);
    this.#before = opening < 0 ? before : before.slice(0, opening + 1);
    [this.#after] = splitAt(after, begins);
    this.#roller = uuidOf(rollerOf(message));
  }

  /** The attack that dealt the damage, or all that may have. A plain roll's is its roller's last d20. */
  attacks(): D20Roll[] {
    const { world, message, damage, action } = this;
    if (damage.attack !== undefined) {
      const onCard = world.roll(message.id ?? "", damage.attack);
      return onCard && mayBeAttack(onCard) ? [onCard] : [];
    }
    if (!action) return this.#rollersD20s(this.#upToRepeat(this.#before)).slice(0, 1).filter(mayBeAttack);
    const run = this.#latestRunOfAttacks();
    const fitting = run.filter((attack) => this.#couldHaveDealt(attack));
    return fitting.length ? fitting : run.slice(0, 1);
  }

  /** A victim's save. Tables roll it before the damage or after, so one between two damage rolls may be either's. */
  save(victim: string): D20Roll | undefined {
    const home = this.world.creature(victim)?.home.id;
    const saveIn = (messages: Message[]): D20Roll | undefined =>
      this.#d20sIn(messages).find(
        ({ kind, roller }) => kind === "save" && this.world.creature(roller ?? "")?.home.id === home,
      );
    const [sinceLastDamage, beforeLastDamage] = splitAt(this.#before, this.#repeats);
    const [earlier, later] = [saveIn(sinceLastDamage), saveIn(this.#upToRepeat(this.#after))];
    // Earlier damage that had no save before it has taken the one after it.
    const isEarlierFree = !this.#before.some(this.#repeats) || !!saveIn(this.#upToRepeat(beforeLastDamage));
    // A plain save is linked to nothing, so an earlier one may have been against anything.
    return saveIn([this.message]) ?? (this.action && isEarlierFree ? (earlier ?? later) : (later ?? earlier));
  }

  /** Whether a message holds the same damage rolled again, for another attack or another use. */
  readonly #repeats = (other: Message): boolean =>
    isRolled(other) &&
    rollerOf(other)?.uuid === this.#roller &&
    this.world.open(other).parsed.damage.some(({ action }) => action === this.action);

  #upToRepeat(messages: Message[]): Message[] {
    return splitAt(messages, this.#repeats)[0];
  }

  #d20sIn(messages: Message[]): D20Roll[] {
    return [...recentD20s(this.world, messages)].flatMap(([roll, d20]) => (belongsTo(d20, this.action) ? roll : []));
  }

  #rollersD20s(messages: Message[]): D20Roll[] {
    return this.#d20sIn(messages).filter(({ roller }) => roller === this.#roller);
  }

  /** The nearest attack, and those that were rolled before it with no damage in between. */
  #latestRunOfAttacks(): D20Roll[] {
    const attacksIn = (messages: Message[]): D20Roll[] => this.#rollersD20s(messages).filter(mayBeAttack);
    // Damage can be merged into an older card, so the attack of such a part comes after it.
    const messages = [...this.#before, ...(actionsOf(this.damage).length > 1 ? this.#after : [])];
    const nearest = messages.findIndex((message) => attacksIn([message]).length > 0);
    if (nearest < 0) return [];
    return attacksIn([...messages.slice(nearest, nearest + 1), ...this.#upToRepeat(messages.slice(nearest + 1))]);
  }

  /** A miss dealt no damage, and a critical hit only critical damage. An attack that was changed may have been either. */
  #couldHaveDealt(attack: D20Roll): boolean {
    const card = game.messages.get(attack.message);
    const outcome = outcomeOf(attack) ?? OUTCOME_OF_NATURAL.get(attack.natural);
    if (outcome === undefined || (card && this.world.open(card).bought.length)) return true;
    return outcome === (this.damage.critical ? CRITICAL_SUCCESS : SUCCESS);
  }
}

/** The victim's save against a damage roll, and its attack. Where chat cannot tell which attack it was, all that may be. */
export function causesOf(world: Reader, message: Message, index: number, victim: string): D20Roll[] {
  const damage = world.open(message).parsed.damage[index];
  if (!damage) return [];
  return actionsOf(damage).flatMap((action) => {
    const search = new Search(world, message, damage, action);
    return [...search.attacks(), search.save(victim) ?? []].flat();
  });
}

/** The damage rolls that hang on a d20, or may. */
export function damageFrom(world: Reader, d20: D20Roll): Hanging[] {
  const message = game.messages.get(d20.message);
  const reading = message && world.open(message).parsed.d20s[d20.index];
  if (!reading) return [];
  const { before, after } = around(message);
  const isSave = d20.kind === "save";
  const nearby = [...damageIn(world, [message, ...after, ...(isSave || reading.action ? before : [])])];
  return nearby.flatMap((roll): Hanging | [] => {
    if (!actionsOf(roll).some((action) => belongsTo(reading, action))) return [];
    if (roll.message === d20.message && roll.confirmation === d20.index) return { roll, role: "confirmation" };
    const causes = world.causes(roll.message, roll.index, d20.roller ?? "");
    if (!causes.some(({ message: id, index }) => id === d20.message && index === d20.index)) return [];
    if (isSave) return { roll, role: "save" };
    if (actionsOf(roll).length > 1) return { roll, role: "part" };
    return { roll, role: "attack", inDoubt: causes.filter(mayBeAttack).length > 1 };
  });
}
