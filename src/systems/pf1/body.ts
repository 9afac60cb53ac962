import type { Hp } from "../../rules/ledger/writes";
import type { Vitals } from "../../rules/world";
import type { Patch } from "../../util/patch";
import { HP } from "../common/pools";
import { isCharacter } from "../common/documents";
import { setting } from "../common/settings";
import { statusState } from "../common/statuses";
import { at, countAt, numberAt } from "../../util/unknown";

/** The conditions that tell how near death a creature is. All but `unconscious` exclude one another. */
export const LIFE = ["dead", "dying", "stable", "disabled", "unconscious"];

const maxOf = (actor: Actor.Implementation): number => countAt(actor, `${HP}.max`);

/** Hit points after an update. Only the offset from the maximum is stored, and it wins over a `value`. */
function hpWith(actor: Actor.Implementation, changed?: unknown): Hp | undefined {
  const side = isCharacter(actor) ? "pc" : "npc";
  const now = numberAt(actor, `${HP}.value`);
  if (now === undefined || at(setting("healthConfig"), `variants.${side}.useWoundsAndVigor`)) return undefined;
  const field = (key: string): number =>
    Number(at(changed, key) === undefined ? at(actor, `${HP}.${key}`) : at(changed, key)) || 0;
  const offset = numberAt(changed, "offset");
  return {
    value: offset === undefined ? field("value") : maxOf(actor) + offset,
    temp: field("temp"),
    buffer: maxOf(actor) - field("nonlethal"),
  };
}

export function hpAfter(actor: Actor.Implementation, changes: object): Hp | undefined {
  const changed = at(changes, HP);
  return changed ? hpWith(actor, changed) : undefined;
}

export const hpPatch = (actor: Actor.Implementation, { value, temp, buffer }: Hp): Patch => ({
  [`${HP}.offset`]: value - maxOf(actor),
  [`${HP}.temp`]: temp,
  [`${HP}.nonlethal`]: maxOf(actor) - buffer,
});

/** The system sets no condition from hit points, so the thresholds of the rules are applied here. */
function lifeOf({ statuses }: Actor.Implementation, hp: Hp | undefined, max: number, con: number): Vitals["life"] {
  const stable = statuses.has("stable");
  // Without Constitution a creature is destroyed at 0, unless it has cheated death or has no hit dice yet.
  const slain = hp && max > 0 && hp.value <= -con && !(stable && hp.value >= -1);
  if (slain || statuses.has("dead")) return "dead";
  if (hp ? hp.value >= 0 : !stable && !statuses.has("dying")) return "up";
  return stable ? "stable" : "dying";
}

export function vitals(actor: Actor.Implementation): Vitals {
  const hp = hpWith(actor);
  const max = maxOf(actor);
  const con = numberAt(actor, "system.abilities.con.total");
  const awake = Object.fromEntries(LIFE.map((id) => [id, 0]));
  return {
    hp: hp ?? null,
    max,
    floor: false,
    // Monsters have hit dice but no class level.
    level: Math.max(countAt(actor, "system.details.level.value"), countAt(actor, "system.attributes.hd.total")),
    conScore: con ?? null,
    conMod: countAt(actor, "system.abilities.con.mod"),
    life: lifeOf(actor, hp, max, con ?? 0),
    lethal: hp && hp.value + hp.temp + (con ?? 0),
    states: {
      now: statusState(actor, LIFE),
      awake,
      stable: { ...awake, stable: 1, unconscious: 1 },
      dying: { ...awake, dying: 1, unconscious: 1 },
    },
    mythicTier: numberAt(actor, "system.details.mythicTier"),
  };
}
