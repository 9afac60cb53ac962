import type { Hp } from "../../rules/model/hit-points";
import type { Sheet } from "../../rules/model/world";
import type { Patch } from "../../util/patch";
import { at, numberAt } from "../../util/unknown";
import { isCharacter } from "../common/documents";
import { HP } from "../common/pools";
import { systemSetting } from "../common/settings";
import { statusState } from "../common/statuses";
import { LIFE } from "./conditions";
import { creatureOf } from "./data";

/** A field of an update. A sheet clears one with null. */
function changedTo(changes: object, key: string): number | undefined {
  const value = at(changes, `${HP}.${key}`);
  return value === undefined ? undefined : Number(value) || 0;
}

/** Hit points, with the room that is left for nonlethal damage as the buffer. There are none under Wounds and Vigor. */
function hpOf(actor: Actor.Implementation): Hp | undefined {
  const { value, max, temp, nonlethal } = creatureOf(actor).attributes.hp;
  const variant = at(systemSetting("healthConfig"), isCharacter(actor) ? "variants.pc" : "variants.npc");
  return value === undefined || at(variant, "useWoundsAndVigor") ? undefined : { value, temp, buffer: max - nonlethal };
}

/** Only the offset from the maximum is stored, and it wins over a `value`. */
export function hpAfter(actor: Actor.Implementation, changes: object): Hp | undefined {
  const now = at(changes, HP) ? hpOf(actor) : undefined;
  if (!now) return undefined;
  const { max } = creatureOf(actor).attributes.hp;
  const offset = numberAt(changes, `${HP}.offset`);
  const [value, temp, nonlethal] = ["value", "temp", "nonlethal"].map((key) => changedTo(changes, key));
  return {
    value: offset === undefined ? (value ?? now.value) : max + offset,
    temp: temp ?? now.temp,
    buffer: nonlethal === undefined ? now.buffer : max - nonlethal,
  };
}

export function hpPatch(actor: Actor.Implementation, { value, temp, buffer }: Hp): Patch {
  const { max } = creatureOf(actor).attributes.hp;
  return { [`${HP}.offset`]: value - max, [`${HP}.temp`]: temp, [`${HP}.nonlethal`]: max - buffer };
}

export function vitals(actor: Actor.Implementation): Sheet {
  const { attributes, abilities, details } = creatureOf(actor);
  const { total, damage, mod } = abilities.con;
  const hp = hpOf(actor);
  return {
    hp: hp ?? null,
    max: attributes.hp.max,
    maxBuffer: attributes.hp.max,
    floor: false,
    // Monsters have hit dice but no class level.
    level: Math.max(details.level.value, attributes.hd.total),
    conScore: total ?? null,
    conMod: mod,
    nonlethal: attributes.hp.nonlethal,
    marks: statusState(actor, LIFE),
    stats: { con: total ?? 0, conLost: Number(total !== undefined && total <= damage), hpUnknown: Number(!hp) },
    mythicTier: details.mythicTier,
  };
}

/** Whether a creature is below 0 hit points, or marked as if it were. */
export const isDown = (actor: Actor.Implementation): boolean =>
  (hpOf(actor)?.value ?? 0) < 0 || ["dead", "dying", "stable"].some((id) => actor.statuses.has(id));
