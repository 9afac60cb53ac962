import type { Message } from "../../foundry/read/messages";
import type { Snapshot } from "../../foundry/read/snapshot";
import { tiedHits } from "../../rules/damage/hits";
import { knowsOutcome } from "../../rules/secrets";
import { areOpponents, isAmong, same, sees } from "../../rules/sides";
import { SUCCESS, outcomeOf } from "../../rules/model/degrees";
import type { Creature, D20Roll, DamageRoll, Posted } from "../../rules/model/world";
import { t } from "../words/text";

/** What one row of cards acts on: a d20, some damage, or an attack with its damage. */
export interface TrayRoll {
  /** Tells it from the other rolls of its message. */
  id: string;
  label?: string;
  d20?: D20Roll;
  damage?: DamageRoll;
  /** Its damage is a plain roll that may be something else altogether. */
  unsure?: boolean;
  /** The selector of the element of the message that its tray belongs in, if the game system names one. */
  mount?: string;
  /** Under an area effect: the one victim whom this row is for, or else the victims who have rows of their own. */
  victim?: Creature;
  rows?: Creature[];
}

/** The rolls of a message that this user can see and act on. With `closedToo`, a GM also gets those that are closed. */
export function rollsOf({ world, user }: Snapshot, message: Message, closedToo: boolean): TrayRoll[] {
  const id = message.id ?? "";
  const { parsed } = world.open(message);
  const reachesClosed = closedToo && user.gm;
  const inReach = <T extends Posted>(roll?: T): T | undefined =>
    roll && sees(user.id, roll) && (roll.open || reachesClosed) ? roll : undefined;
  const rolls = parsed.d20s.map(({ label, mount }, index): TrayRoll => ({
    id: `d20-${index}`,
    label,
    mount,
    d20: inReach(world.roll(id, index)),
  }));
  // A card that reports a hit has no damage roll of its own.
  for (const [index, reading] of (parsed.damage.length ? parsed.damage : [undefined]).entries()) {
    const damage = inReach(world.damage(id, index));
    const attack = rolls[reading?.attack ?? -1];
    if (attack && !attack.damage) Object.assign(attack, { damage, unsure: reading?.unsure });
    else rolls.push({ id: `damage-${index}`, label: reading?.label, damage, unsure: reading?.unsure });
  }
  return rolls.filter(({ d20, damage }) => d20 ?? damage);
}

/** How the picker of a message with many rolls lists one of them. */
export function labelOf({ label, d20 }: TrayRoll, place: number): string {
  const name = label ?? t(d20 ? "tray.roll" : "tray.damage", { n: place + 1 });
  return d20 ? t("tray.pickRoll", { name, total: d20.total }) : name;
}

/** Whether damage is, or may well be, coming a creature's way. */
export function threatens(context: Snapshot, roll: DamageRoll, creature: Creature): boolean {
  if (tiedHits(creature, roll).length) return true;
  if (roll.against.length) return isAmong(context, creature, roll.against);
  const roller = context.world.creature(roll.roller ?? "");
  return !roller || areOpponents(context.table, creature, roller);
}

/** A roll's outcome, where this user may know it. */
export const knownOutcome = (context: Snapshot, roll: D20Roll): number | null =>
  knowsOutcome(context, roll) ? outcomeOf(roll) : null;

/** Whether a roll succeeded, as far as this user may know. A tray that opened on a secret would give it away. */
function succeeded(context: Snapshot, roll: D20Roll): boolean | undefined {
  const outcome = knownOutcome(context, roll);
  return outcome === null ? undefined : outcome >= SUCCESS;
}

/** Whether a creature may well want a d20 changed: its own that may have failed, or a foe's that may have hit it. */
export function isUnwelcome(context: Snapshot, roll: D20Roll, creature: Creature): boolean {
  const success = succeeded(context, roll);
  if (same(creature, context.world.creature(roll.roller ?? ""))) return success !== true;
  const mayBeAnAttack = roll.kind === "attack" || roll.kind === "unknown";
  return success !== false && (roll.against.length ? isAmong(context, creature, roll.against) : mayBeAnAttack);
}

/** Whether a creature should be pressed to do something about a roll's damage. */
export function isDamageComing(context: Snapshot, { d20, damage, unsure }: TrayRoll, creature: Creature): boolean {
  if (!damage) return false;
  if (tiedHits(creature, damage).length) return true;
  const missed = !!d20 && succeeded(context, d20) === false;
  const roller = context.world.creature(damage.roller ?? "");
  const hasKnownTarget = !!roller && areOpponents(context.table, creature, roller) && damage.against.length > 0;
  return !missed && (!unsure || hasKnownTarget) && threatens(context, damage, creature);
}

/** Whether the hit on a receipt came from a roll that this user can still act on. */
export function isOfferedUnderRoll({ world, user }: Snapshot, receipt: DamageRoll): boolean {
  const source = world.creature(receipt.against[0] ?? "")?.hits.find(({ id }) => id === receipt.hit)?.roll;
  const roll = source && world.damage(source.message, source.index);
  return !!roll && !roll.hit && roll.open && sees(user.id, roll);
}
