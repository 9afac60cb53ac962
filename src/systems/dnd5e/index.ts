import type { Adapter } from "../adapter";
import { onHook } from "../../util/hooks";
import { isCharacter } from "../common/documents";
import { at } from "../../util/unknown";
import { conditions, hpAfter, hpPatch, saves, setState, vitals } from "./actor";
import { incoming, noteDamage } from "./damage";
import { follow } from "./death";
import { read } from "./read";
import { drawShift, rewrite } from "./rewrite";
import { beforeDice, rollSave, type D20Roll } from "./rolling";
import { joinTidy, type TidyApi } from "./tidy";

const renderHook = "dnd5e.renderChatMessage";

export const dnd5e: Adapter = {
  read,
  rewrite,
  follow,
  isHero: isCharacter,
  vitals,
  hpPatch,
  hpAfter,
  // Taking back healing is no damage, so it asks for no concentration save.
  hpOptions: { dnd5e: { concentrationCheck: false } },
  setState,
  incoming,
  conditions,
  saves,
  rollSave,
  mounts: [[".sidebar > .card + .favorites", "beforebegin"]],
  renderHook,
  needs: ["CONFIG.DND5E.conditionTypes", "CONFIG.Dice.D20Roll.prototype.configureModifiers"],
  install(host) {
    onHook(renderHook, drawShift);
    onHook("dnd5e.preApplyDamage", noteDamage);
    onHook("dnd5e.postD20TestRollConfiguration", (rolls: D20Roll[], config: unknown, _: unknown, message: unknown) =>
      beforeDice(host, rolls, config, message),
    );
    onHook("dnd5e.restCompleted", (actor: Actor.Implementation, result: unknown) => {
      if (at(result, "longRest")) host.rested(actor);
    });
    onHook("tidy5e-sheet.ready", (api: TidyApi) => joinTidy(host, api));
  },
};
