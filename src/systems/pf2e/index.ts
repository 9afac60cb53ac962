import type { Adapter } from "../adapter";
import { onHook } from "../../util/hooks";
import { isCharacter } from "../common/documents";
import { at, stringsAt } from "../../util/unknown";
import { armChecks, rollSave, saves } from "./checks";
import { incoming, refunded, watchDamage } from "./damage";
import { watchCards } from "./links";
import { read } from "./read";
import { rewrite } from "./rewrite";
import { conditions, hpAfter, hpPatch, setState, vitals } from "./vitals";

/** Pathfinder 2e, and Starfinder 2e, which is built from the same code. */
export const pf2e: Adapter = {
  read,
  rewrite,
  // Companions and eidolons can be characters too.
  isHero: (actor) =>
    isCharacter(actor) &&
    !stringsAt(actor, "system.traits.value").some((trait) => trait === "minion" || trait === "eidolon"),
  hidesName(actor) {
    if (!at(game, "pf2e.settings.tokens.nameVisibility") || at(actor, "alliance") === "party") return false;
    const { displayName } = actor.token ?? actor.getActiveTokens(true, true)[0] ?? actor.prototypeToken;
    return displayName !== CONST.TOKEN_DISPLAY_MODES.HOVER && displayName !== CONST.TOKEN_DISPLAY_MODES.ALWAYS;
  },
  vitals,
  hpPatch,
  hpAfter,
  setState,
  incoming,
  refunded,
  conditions,
  saves,
  rollSave,
  mounts: [
    ["aside .sidebar", "beforeend"],
    ["header.char-header", "afterend"],
  ],
  needs: [
    "game.pf2e.Check.roll",
    "game.pf2e.Modifier",
    "game.pf2e.settings.tokens.nameVisibility",
    ...["applyDamage", "undoDamage", "increaseCondition"].map((name) => `CONFIG.Actor.documentClass.prototype.${name}`),
  ],
  install(host) {
    armChecks(host);
    watchCards();
    watchDamage(host);
    onHook("pf2e.restForTheNight", (actor: Actor.Implementation) => {
      host.rested(actor);
    });
  },
};
