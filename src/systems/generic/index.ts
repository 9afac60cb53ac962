import type { Vitals } from "../../rules/model/world";
import type { Adapter } from "../adapter";
import { keptHits } from "../common/hits";
import { poolsAt } from "../common/pools";
import { MODULE_ID } from "../../util/module-id";
import { signed } from "../../util/text";
import { at, countAt, numberAt } from "../../util/unknown";
import { effectConditions, setStatuses, statusState } from "../common/statuses";
import { read, rewrite } from "./messages";
import { numberOf, pathOf, registerPaths } from "./paths";
import { registerWords } from "./words";

const { hpOf, hpPatch, hpAfter } = poolsAt((pool) =>
  pool === "buffer" ? "" : pathOf(pool === "temp" ? "tempHpPath" : "hpPath"),
);

function vitals(actor: Actor.Implementation): Vitals {
  const hp = hpOf(actor);
  const value = hp?.value ?? 1;
  const hits = keptHits(actor);
  const conScore = numberOf(actor, "conScorePath") ?? null;
  const now = statusState(actor, ["dead", "unconscious"]);
  const dying = { dead: 0, unconscious: 1 };
  return {
    hp,
    // Without a maximum, nothing heals past the most that the creature is known to have had.
    max: numberOf(actor, "maxHpPath") ?? Math.max(value, ...hits.map((hit) => hit.hp)),
    // Only a value below 0, now or after a hit, shows that the system allows one.
    floor: value >= 0 && hits.every((hit) => hit.hp >= hit.lost.value),
    level: numberOf(actor, "levelPath") ?? 1,
    conScore,
    conMod: numberOf(actor, "conModPath") ?? Math.floor((conScore ?? 10) / 2) - 5,
    life: now.dead ? "dead" : value > 0 ? "up" : "dying",
    deathUnknown: true,
    states: { now, awake: { dead: 0, unconscious: 0 }, stable: dying, dying },
  };
}

/** A save's bonus is a number, or an object that holds one. */
function bonusOf(save: unknown): number {
  return typeof save === "number" ? save : (numberAt(save, "total") ?? numberAt(save, "mod") ?? countAt(save, "value"));
}

/** The bonus of each save by its id. An actor that lists none has one save, with no name and no bonus. */
function saveBonuses(actor: Actor.Implementation): [id: string, bonus: number][] {
  const saves = Object.entries(at(actor, pathOf("savesPath")) ?? {});
  return saves.length ? saves.map(([id, save]) => [id, bonusOf(save)]) : [["", 0]];
}

const saveLabel = (id: string): string =>
  game.i18n.format(`${MODULE_ID}.save`, { name: id.replace(/^./, (c) => c.toUpperCase()) }).trim();

/** Any other d20 system: core's own rolls and statuses, and data paths that the GM sets. */
export const generic: Adapter = {
  read,
  rewrite,
  isHero: (actor) =>
    /^(character|pc|player|hero)$/i.test(actor.type) ||
    game.users.some((user) => !user.isGM && user.character === actor),
  vitals,
  hpPatch,
  hpAfter,
  setState: setStatuses,
  conditions: (actor) => effectConditions(actor, (status) => status !== "unconscious" || vitals(actor).life === "up"),
  saves: (actor) => saveBonuses(actor).map(([id]) => ({ id: id || "save", label: saveLabel(id) })),
  async rollSave(actor, save) {
    const [id, bonus] = saveBonuses(actor).find(([key]) => key === save) ?? ["", 0];
    const roll = await new Roll(`1d20${signed(bonus)}`).evaluate({ allowInteractive: false });
    // eslint-disable-next-line @typescript-eslint/no-unnecessary-type-assertion -- v14's types ask for a saved actor, as this is
    const speaker = ChatMessage.getSpeaker({ actor: actor as Actor.Stored });
    return ChatMessage.create({ speaker, flavor: saveLabel(id), rolls: [roll], content: String(roll.total) });
  },
  mounts: [[".sheet-header", "afterend"]],
  install() {
    registerPaths();
    registerWords();
  },
};
