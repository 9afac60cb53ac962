import { numberAt, stringsAt } from "../../util/unknown";
import type { Adapter } from "../adapter";
import { speedIn } from "../common/distance";
import { isCharacter } from "../common/documents";
import { isActive } from "../common/settings";
import { armChecks } from "./checks";
import { conditions } from "./conditions";
import { watchCrafting } from "./crafting";
import { drawReport, hitChanged, incoming, watchDamage } from "./damage";
import { hasDefenses } from "./damage-rolls";
import { asSystemActor, hidesName } from "./data";
import { hideOwnHeroPoints } from "./hero-points";
import { watchCards } from "./links";
import { read } from "./read";
import { followPersistentDamage, watchRecovery } from "./recovery";
import { rewrite } from "./rewrite";
import { rollSave, saves } from "./saves";
import { step } from "./step";
import { watchTargetHelper } from "./toolbelt/watch";
import { followTreatWounds } from "./treat-wounds";
import { hpAfter, hpPatch, isDown, setState, vitals } from "./vitals";
import { muteDyingOptions } from "./workbench/dying";
import { keepRecoveryChecks } from "./workbench/recovery";

/** Companions and eidolons can be characters too, but are no heroes. */
const isHero = (actor: Actor.Implementation): boolean =>
  isCharacter(actor) &&
  !stringsAt(actor, "system.traits.value").some((trait) => trait === "minion" || trait === "eidolon");

/** Pathfinder 2e, and Starfinder 2e, which is built from the same code. */
export const pf2e: Adapter = {
  read,
  rewrite,
  follow: (message, before, after) => [
    ...followTreatWounds(message, before, after),
    ...followPersistentDamage(message, before, after),
  ],
  isHero,
  // The system records a master for familiars only.
  masterOf: (actor) => asSystemActor(actor).master ?? undefined,
  hidesName,
  vitals,
  step,
  hpPatch,
  hpAfter,
  setState,
  // Hit points that rise from 0 have the system toggle Dead without waiting, in a race with `setState`.
  wakesBeforeHealing: true,
  incoming,
  hasDefenses,
  hitChanged,
  // Toolbelt's Merge Damage deletes cards before it posts the one that they become.
  repostsDamage: () => isActive("pf2e-toolbelt"),
  // The speeds moved in the course of version 7.
  speed: ({ system }, units) =>
    speedIn(units, numberAt(system, "movement.speeds.land.value") ?? numberAt(system, "attributes.speed.total")),
  conditions: (actor) => conditions(actor, isDown(actor)),
  saves,
  rollSave,
  mounts: [
    ["aside .sidebar", "beforeend"],
    ["header.char-header", "afterend"],
  ],
  correctCard: drawReport,
  needs: [
    ...["Check.roll", "Modifier", "Predicate", "settings.tokens.nameVisibility"].map((name) => `game.pf2e.${name}`),
    ...["applyDamage", "undoDamage", "hasCondition", "increaseCondition"].map(
      (name) => `CONFIG.Actor.documentClass.prototype.${name}`,
    ),
  ],
  recommendedRules: "shards",
  hideOwnHeroPoints,
  install(services) {
    armChecks(services);
    watchCards();
    watchDamage(services);
    watchRecovery(services);
    watchCrafting();
    Hooks.on("pf2e.restForTheNight", (actor) => services.rested(actor));
    if (isActive("pf2e-toolbelt")) watchTargetHelper(services);
    if (isActive("xdy-pf2e-workbench")) {
      muteDyingOptions();
      keepRecoveryChecks();
    }
  },
};
