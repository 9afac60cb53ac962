/** An actor's sheet, and its list of all that has happened to its hit points. */
import * as v from "valibot";
import { healthOf } from "../../rules/damage/sheet";
import { str } from "../../rules/model/fields";
import { type Health, HpList, type Step } from "../../rules/model/hit-points";
import type { Sheet, World } from "../../rules/model/world";
import { attempt } from "../../util/attempt";
import type { Patch } from "../../util/patch";
import { adapter, flagPath } from "../documents";
import { formatOf } from "../storage/migrations";
import { intact, json, readFlag } from "../storage/problems";
import { EarlierHit, listOfEarlier } from "./earlier-hits";
import { combatantOf } from "./encounters";

const NO_BODY: Sheet = { hp: null, floor: true, level: 1, conScore: null, conMod: 0, marks: {} };

/** The system's view of an actor's body, with the tracker's mark of defeat as one more mark. */
export function sheetOf(actor: Actor.Implementation): Sheet {
  const sheet = attempt(() => adapter().vitals(actor)) ?? NO_BODY;
  const combatant = combatantOf(actor);
  return { ...sheet, marks: { ...sheet.marks, ...(combatant && { defeated: Number(combatant.defeated) }) } };
}

/** The system's step, with the mark of defeat: it comes with death, and goes when a creature gets up or is rescued. */
export const step: Step = (body, happening, before) => {
  const after = attempt(() => adapter().step(body, happening, before)) ?? body;
  const { type } = happening;
  const dies = after.life === "dead" && before.life !== "dead" && type !== "edit";
  const getsUp = after.life === "up" && before.hp.value <= 0 && after.hp.value > before.hp.value;
  const defeated = type === "rescue" || getsUp ? 0 : dies ? 1 : (after.marks.defeated ?? 0);
  return {
    ...after,
    marks: { ...after.marks, defeated },
    life: defeated && after.life === "up" ? "dying" : after.life,
  };
};

/** The list is kept as text, since Foundry would merge a new one into the old. */
const Stored = v.object({
  list: json(v.union([v.object({ ...HpList.entries, owner: str }), v.object({ earlier: v.array(EarlierHit) })])),
});

/** The patch that stores an actor's list. */
export const listPatch = ({ uuid }: Actor.Implementation, list: HpList): Patch => ({
  [flagPath("hits")]: { format: formatOf("hits"), list: JSON.stringify({ ...list, owner: uuid }) },
});

/** An unlinked token shows its base actor's flags, and a copy carries them. Only a form with the same hit points keeps the list. */
function isOwn(actor: Actor.Implementation, owner: string): boolean {
  return owner === actor.uuid || (!!adapter().keepsHp?.(actor) && owner === adapter().originalOf?.(actor)?.uuid);
}

/** An actor's list as it is stored, if it has one. */
export function storedList(actor: Actor.Implementation): HpList | "damaged" | undefined {
  const record = readFlag(actor, "hits", Stored);
  if (typeof record !== "object") return record;
  return "owner" in record.list && isOwn(actor, record.list.owner) ? record.list : undefined;
}

/** An actor's list, up to date with its sheet. */
export function healthOfActor(world: World, actor: Actor.Implementation, sheet: Sheet): Health {
  const stored = intact(readFlag(actor, "hits", Stored))?.list;
  if (!stored || "owner" in stored)
    return healthOf(sheet, step, stored && isOwn(actor, stored.owner) ? stored : undefined);
  const earlier = stored.earlier.filter(({ victim }) => isOwn(actor, victim));
  return { ...healthOf(sheet, step, listOfEarlier(world, actor, sheet, step, earlier)), saved: undefined };
}
