import type { Hp } from "../../rules/model/writes";
import type { Vitals } from "../../rules/model/world";
import type { Patch } from "../../util/patch";
import { at, numberAt } from "../../util/unknown";
import { isCharacter } from "../common/documents";
import { keptHits } from "../common/hits";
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

/** Dead by the rules: hit points at minus Constitution, or no Constitution left. */
function isSlain(actor: Actor.Implementation, hp?: Hp): boolean {
  const { attributes, abilities } = creatureOf(actor);
  const { total, damage } = abilities.con;
  // A new actor has no hit dice yet, and so 0 hit points.
  if (!hp || attributes.hp.max <= 0) return false;
  if (total !== undefined && total <= damage) return true;
  // A creature without Constitution is destroyed at 0. Cheat Death leaves even that one stable at -1.
  const hasCheatedDeath = actor.statuses.has("stable") && hp.value >= -1;
  return hp.value <= -(total ?? 0) && !hasCheatedDeath;
}

/** Damage ends being stable, but the system leaves the status on. */
function isStable(actor: Actor.Implementation, hp?: Hp): boolean {
  const hits = keptHits(actor);
  const firstSinceStable = hits[hits.findLastIndex(({ state }) => !state.stable) + 1];
  const hasLostMore = !!hp && !!firstSinceStable && hp.value < firstSinceStable.hp;
  return actor.statuses.has("stable") && !hasLostMore;
}

/** The system sets no condition from hit points, so the thresholds of the rules are applied here. */
function lifeOf(actor: Actor.Implementation, hp?: Hp): Vitals["life"] {
  const { statuses } = actor;
  if (statuses.has("dead") || isSlain(actor, hp)) return "dead";
  const isDown = hp ? hp.value < 0 : statuses.has("stable") || statuses.has("dying");
  if (isDown) return isStable(actor, hp) ? "stable" : "dying";
  const isKnockedOut = !!hp && creatureOf(actor).attributes.hp.nonlethal > hp.value + hp.temp;
  return isKnockedOut ? "stable" : "up";
}

export function vitals(actor: Actor.Implementation): Vitals {
  const { attributes, abilities, details } = creatureOf(actor);
  const hp = hpOf(actor);
  const awake = Object.fromEntries(LIFE.map((id) => [id, 0]));
  return {
    hp: hp ?? null,
    max: attributes.hp.max,
    floor: false,
    // Monsters have hit dice but no class level.
    level: Math.max(details.level.value, attributes.hd.total),
    conScore: abilities.con.total ?? null,
    conMod: abilities.con.mod,
    life: lifeOf(actor, hp),
    lethal: hp && hp.value + hp.temp + (abilities.con.total ?? 0),
    nonlethal: attributes.hp.nonlethal,
    states: {
      now: statusState(actor, LIFE),
      awake,
      stable: { ...awake, stable: 1, unconscious: 1 },
      dying: { ...awake, dying: 1, unconscious: 1 },
    },
    mythicTier: details.mythicTier,
  };
}
