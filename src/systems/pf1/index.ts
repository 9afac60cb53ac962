import { numberAt } from "../../util/unknown";
import type { Adapter } from "../adapter";
import { speedIn } from "../common/distance";
import { isCharacter } from "../common/documents";
import { armAttacks, armChecks } from "./arming";
import { conditions, setState } from "./conditions";
import { hasDefenses, incoming, watchDamage } from "./damage";
import { asSystemActor, systemApi } from "./data";
import { follow } from "./follow";
import { read } from "./read";
import { drawNaturalSave, rewrite } from "./rewrite";
import { step } from "./step";
import { hpAfter, hpPatch, isDown, vitals } from "./vitals";

/** Pathfinder 1e, from version 11. It records no master for a familiar or companion. */
export const pf1: Adapter = {
  read,
  rewrite,
  follow,
  isHero: isCharacter,
  vitals,
  step,
  hpPatch,
  hpAfter,
  incoming,
  hasDefenses,
  setState,
  speed: (actor, units) => speedIn(units, numberAt(actor, "system.attributes.speed.land.total")),
  conditions: (actor) => conditions(actor, isDown(actor)),
  saves: () => Object.entries(systemApi().config.savingThrows).map(([id, label]) => ({ id, label })),
  rollSave: (actor, save, dc) =>
    asSystemActor(actor).rollSavingThrow(save, {
      dc,
      skipDialog: true,
      rollMode: "publicroll",
      fateShardsUnattended: true,
    }),
  mounts: [
    [".tab.summary .summary-header", "afterend"],
    [".tab.summary", "afterbegin"],
  ],
  correctCard: drawNaturalSave,
  needs: ["pf1.registry.conditions", "pf1.config.savingThrows", "pf1.dice.D20RollPF.prototype.addBonus"],
  recommendedRules: "heroPoints",
  install(services) {
    armChecks(services);
    armAttacks(services);
    watchDamage();
    Hooks.on("pf1ActorRest", (actor, { restoreDailyUses }) => {
      if (restoreDailyUses) services.rested(actor);
    });
  },
};
