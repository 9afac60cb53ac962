import type { Adapter } from "../adapter";
import { onHook } from "../../util/hooks";
import { effectConditions } from "../common/statuses";
import { isCharacter } from "../common/documents";
import { at, callAt } from "../../util/unknown";
import { armAttacks, armChecks } from "./arming";
import { hpAfter, hpPatch, LIFE, vitals } from "./body";
import { incoming, watchDamage } from "./damage";
import { follow } from "./follow";
import { read } from "./read";
import { rewrite } from "./rewrite";

/** Pathfinder 1e, from version 11. */
export const pf1: Adapter = {
  read,
  rewrite,
  follow,
  isHero: isCharacter,
  vitals,
  hpPatch,
  hpAfter,
  incoming,
  async setState(actor, state) {
    const known = Object.entries(state).filter(([id]) => LIFE.includes(id));
    await callAt(actor, "setConditions", Object.fromEntries(known.map(([id, value]) => [id, value > 0])));
  },
  // No save ends a state that only stands for hit points.
  conditions: (actor) =>
    effectConditions(
      actor,
      (id) => (id === "unconscious" || !LIFE.includes(id)) && !!callAt(globalThis, "pf1.registry.conditions.has", id),
    ),
  saves: () =>
    Object.entries(at(globalThis, "pf1.config.savingThrows") ?? {}).map(([id, label]) => ({
      id,
      label: String(label),
    })),
  rollSave: async (actor, save, dc) =>
    await callAt(actor, "rollSavingThrow", save, {
      dc,
      skipDialog: true,
      rollMode: "publicroll",
      fateShardsUnattended: true,
    }),
  mounts: [
    [".tab.summary .summary-header", "afterend"],
    [".tab.summary", "afterbegin"],
  ],
  needs: ["pf1.registry.conditions", "pf1.config.savingThrows", "pf1.dice.D20RollPF.prototype.addBonus"],
  install(host) {
    armChecks(host);
    armAttacks(host);
    watchDamage();
    onHook("pf1ActorRest", (actor: Actor.Implementation, options: unknown) => {
      if (at(options, "restoreDailyUses")) host.rested(actor);
    });
  },
};
