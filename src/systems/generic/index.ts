import type { ActorPaths } from "../../api-types";
import type { Sheet } from "../../rules/model/world";
import type { Adapter } from "../adapter";
import { poolsAt } from "../common/pools";
import { MODULE_ID } from "../../util/module-id";
import { signed } from "../../util/text";
import { at, countAt, numberAt } from "../../util/unknown";
import { effectConditions, setStatuses, statusState } from "../common/statuses";
import { read, rewrite } from "./messages";
import { numberOf, actorPath, registerPaths } from "./paths";
import { step } from "./step";
import { registerWords } from "./words";

const { hpOf, hpPatch, hpAfter } = poolsAt((pool) =>
  pool === "buffer" ? "" : actorPath(pool === "temp" ? "tempHp" : "hp"),
);

function vitals(actor: Actor.Implementation): Sheet {
  const conScore = numberOf(actor, "conScore") ?? null;
  return {
    hp: hpOf(actor),
    max: numberOf(actor, "maxHp"),
    floor: true,
    level: numberOf(actor, "level") ?? 1,
    conScore,
    conMod: numberOf(actor, "conMod") ?? Math.floor((conScore ?? 10) / 2) - 5,
    deathUnknown: true,
    marks: statusState(actor, ["dead", "unconscious"]),
  };
}

/** A save's bonus is a number, or an object that holds one. */
function bonusOf(save: unknown): number {
  return typeof save === "number" ? save : (numberAt(save, "total") ?? numberAt(save, "mod") ?? countAt(save, "value"));
}

/** The bonus of each save by its id. An actor that lists none has one save, with no name and no bonus. */
function saveBonuses(actor: Actor.Implementation): [id: string, bonus: number][] {
  const saves = Object.entries(at(actor, actorPath("saves")) ?? {});
  return saves.length ? saves.map(([id, save]) => [id, bonusOf(save)]) : [["", 0]];
}

const saveLabel = (id: string): string =>
  game.i18n.format(`${MODULE_ID}.save`, { name: id.replace(/^./, (c) => c.toUpperCase()) }).trim();

/** Gives the GM the settings that fit the adapter to a system. */
export function installGeneric(paths?: ActorPaths): void {
  registerPaths(paths);
  registerWords();
}

/** Any other d20 system: core's own rolls and statuses, and data paths that the GM sets. */
export const generic: Adapter = {
  read,
  rewrite,
  isHero: (actor) =>
    /^(character|pc|player|hero)$/i.test(actor.type) ||
    game.users.some((user) => !user.isGM && user.character === actor),
  vitals,
  step,
  hpPatch,
  hpAfter,
  setState: setStatuses,
  conditions: (actor) => effectConditions(actor, (status) => status !== "unconscious" || (hpOf(actor)?.value ?? 1) > 0),
  saves: (actor) => saveBonuses(actor).map(([id]) => ({ id: id || "save", label: saveLabel(id) })),
  async rollSave(actor, save) {
    const [id, bonus] = saveBonuses(actor).find(([key]) => key === save) ?? ["", 0];
    const roll = await new Roll(`1d20${signed(bonus)}`).evaluate({ allowInteractive: false });
    // eslint-disable-next-line @typescript-eslint/no-unnecessary-type-assertion -- v14's types ask for a saved actor, as this is
    const speaker = ChatMessage.getSpeaker({ actor: actor as Actor.Stored });
    return ChatMessage.create({ speaker, flavor: saveLabel(id), rolls: [roll], content: String(roll.total) });
  },
  mounts: [[".sheet-header", "afterend"]],
  install: () => installGeneric(),
};
