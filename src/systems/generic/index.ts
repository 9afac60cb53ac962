import type { Vitals } from "../../rules/world";
import type { Adapter } from "../adapter";
import { poolsAt } from "../common/pools";
import { MODULE_ID } from "../../util/module-id";
import { signed } from "../../util/text";
import { effectConditions, setStatuses, statusState } from "../common/statuses";
import { at, numberAt } from "../../util/unknown";
import { read, rewrite } from "./cards";
import { numberOf, pathOf, registerPaths } from "./paths";

const { hpOf, hpPatch, hpAfter } = poolsAt((pool) =>
  pool === "buffer" ? "" : pathOf(pool === "temp" ? "tempHpPath" : "hpPath"),
);

function vitals(actor: Actor.Implementation): Vitals {
  const hp = hpOf(actor);
  const value = hp?.value ?? 1;
  const conScore = numberOf(actor, "conScorePath") ?? null;
  const now = statusState(actor, ["dead", "unconscious"]);
  const dying = { dead: 0, unconscious: 1 };
  return {
    hp,
    max: numberOf(actor, "maxHpPath") ?? value,
    // Only a value below 0 shows that the system allows one.
    floor: value >= 0,
    level: numberOf(actor, "levelPath") ?? 1,
    conScore,
    conMod: numberOf(actor, "conModPath") ?? Math.floor((conScore ?? 10) / 2) - 5,
    life: now.dead ? "dead" : value > 0 ? "up" : "dying",
    states: { now, awake: { dead: 0, unconscious: 0 }, stable: dying, dying },
  };
}

/** The bonus of each save: a number, or an object that holds one. */
function saveBonuses(actor: Actor.Implementation): [string, number][] {
  const found = Object.entries(at(actor, pathOf("savesPath")) ?? {}).map(([id, save]): [string, number] => [
    id,
    [save, ...["total", "mod", "value"].map((key) => numberAt(save, key))].find((n) => typeof n === "number") ?? 0,
  ]);
  return found.length ? found : [["", 0]];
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
  conditions: (actor) => effectConditions(actor),
  saves: (actor) => saveBonuses(actor).map(([id]) => ({ id: id || "save", label: saveLabel(id) })),
  async rollSave(actor, save) {
    const [id, bonus] = saveBonuses(actor).find(([key]) => key === save) ?? ["", 0];
    const roll = await new Roll(`1d20${signed(bonus)}`).evaluate({ allowInteractive: false });
    const speaker = ChatMessage.getSpeaker({ actor });
    return ChatMessage.create({ speaker, flavor: saveLabel(id), rolls: [roll], content: String(roll.total) });
  },
  mounts: [[".sheet-header", "afterend"]],
  install: registerPaths,
};
