import type { Hp } from "../../rules/model/hit-points";
import type { Sheet } from "../../rules/model/world";
import type { Patch } from "../../util/patch";
import { at, countAt, numberAt } from "../../util/unknown";
import { isCharacter } from "../common/documents";
import { HP } from "../common/pools";
import { systemSetting } from "../common/settings";
import { statusState } from "../common/statuses";
import { LIFE } from "./conditions";

const CON = "system.abilities.con";

const maxOf = (actor: object): number => countAt(actor, `${HP}.max`);
const nonlethalOf = (actor: object): number => countAt(actor, `${HP}.nonlethal`);

/** A field of an update. A sheet clears one with null. */
function changedTo(changes: object, key: string): number | undefined {
  const value = at(changes, `${HP}.${key}`);
  return value === undefined ? undefined : Number(value) || 0;
}

/** Hit points, with the room that is left for nonlethal damage as the buffer. There are none under Wounds and Vigor. */
function hpOf(actor: Actor.Implementation): Hp | undefined {
  const value = numberAt(actor, `${HP}.value`);
  const variant = at(systemSetting("healthConfig"), isCharacter(actor) ? "variants.pc" : "variants.npc");
  if (value === undefined || at(variant, "useWoundsAndVigor")) return undefined;
  return { value, temp: countAt(actor, `${HP}.temp`), buffer: maxOf(actor) - nonlethalOf(actor) };
}

/** Only the offset from the maximum is stored, and it wins over a `value`. */
export function hpAfter(actor: Actor.Implementation, changes: object): Hp | undefined {
  const now = at(changes, HP) ? hpOf(actor) : undefined;
  if (!now) return undefined;
  const max = maxOf(actor);
  const offset = numberAt(changes, `${HP}.offset`);
  const [value, temp, nonlethal] = ["value", "temp", "nonlethal"].map((key) => changedTo(changes, key));
  return {
    value: offset === undefined ? (value ?? now.value) : max + offset,
    temp: temp ?? now.temp,
    buffer: nonlethal === undefined ? now.buffer : max - nonlethal,
  };
}

export function hpPatch(actor: Actor.Implementation, { value, temp, buffer }: Hp): Patch {
  const max = maxOf(actor);
  return { [`${HP}.offset`]: value - max, [`${HP}.temp`]: temp, [`${HP}.nonlethal`]: max - buffer };
}

export function vitals(actor: Actor.Implementation): Sheet {
  // Constructs and the undead have no Constitution score.
  const con = numberAt(actor, `${CON}.total`);
  const conLost = con !== undefined && con <= countAt(actor, `${CON}.damage`);
  const hp = hpOf(actor);
  return {
    hp: hp ?? null,
    max: maxOf(actor),
    maxBuffer: maxOf(actor),
    followsMax: true,
    floor: false,
    // Monsters have hit dice but no class level.
    level: Math.max(countAt(actor, "system.details.level.value"), countAt(actor, "system.attributes.hd.total")),
    conScore: con ?? null,
    conMod: countAt(actor, `${CON}.mod`),
    nonlethal: nonlethalOf(actor),
    marks: statusState(actor, LIFE),
    stats: { con: con ?? 0, conLost: Number(conLost), hpUnknown: Number(!hp) },
    mythicTier: numberAt(actor, "system.details.mythicTier"),
  };
}

/** Whether a creature is below 0 hit points, or marked as if it were. */
export const isDown = (actor: Actor.Implementation): boolean =>
  (hpOf(actor)?.value ?? 0) < 0 || ["dead", "dying", "stable"].some((id) => actor.statuses.has(id));
