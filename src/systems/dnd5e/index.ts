import { at, numberAt, stringAt } from "../../util/unknown";
import type { Adapter, Services } from "../adapter";
import { speedIn } from "../common/distance";
import { isCharacter } from "../common/documents";
import { conditions, hpAfter, hpPatch, saves, setState, vitals } from "./actor";
import { drawPrompt, notePrompt, promptWrites } from "./concentration";
import { getsPast, incoming, noteDamage } from "./damage";
import { noteDeathSave } from "./death-saves";
import { watchDowned } from "./downed";
import { drawFoldedRolls, drawShift, refreshOrigin } from "./draw";
import { read } from "./read";
import { rewrite } from "./rewrite";
import { beforeDice, rollSave } from "./rolling";
import { step } from "./step";
import { joinTidy } from "./tidy";
import { changeOfForm, keepsHp, noteRevert, originalOf } from "./transform";

function install(services: Services): void {
  watchDowned();
  Hooks.on("preCreateChatMessage", (message) => notePrompt(services, message));
  Hooks.on("updateChatMessage", refreshOrigin);
  Hooks.on("dnd5e.postD20TestRollConfiguration", (rolls, config, _dialog, message) =>
    beforeDice(services, rolls, config, message),
  );
  Hooks.on("dnd5e.rollDeathSave", (rolls, { subject, updates }) => noteDeathSave(services, rolls[0], subject, updates));
  Hooks.on("dnd5e.preApplyDamage", noteDamage);
  Hooks.on("dnd5e.revertOriginalForm", noteRevert);
  Hooks.on("dnd5e.restCompleted", (actor, { longRest }) => {
    if (longRest) services.rested(actor);
  });
  Hooks.on("tidy5e-sheet.ready", (api) => joinTidy(services, api));
}

/** D&D 5e, versions 5 and 6. */
export const dnd5e: Adapter = {
  read,
  rewrite,
  isHero: isCharacter,
  originalOf,
  keepsHp,
  vitals,
  step,
  hpPatch,
  hpAfter,
  // Taking back healing is no damage, so it asks for no concentration save.
  hpOptions: { dnd5e: { concentrationCheck: false } },
  setState,
  incoming: (actor, options, changes) => changeOfForm(actor, changes) ?? incoming(actor, options, changes),
  getsPast,
  hitChanged: promptWrites,
  speed({ system }, units) {
    const movement = at(system, "attributes.movement");
    // Version 6 keeps the speeds one level down.
    return speedIn(units, numberAt(movement, "speeds.walk") ?? numberAt(movement, "walk"), stringAt(movement, "units"));
  },
  conditions,
  saves,
  rollSave,
  mounts: [[".sidebar > .card + .favorites", "beforebegin"]],
  // The system rewrites a card after core's own hook.
  renderHook: "dnd5e.renderChatMessage",
  correctCard(message, card, redraw) {
    drawShift(message, card);
    drawFoldedRolls(card, redraw);
    drawPrompt(message, card);
  },
  needs: ["CONFIG.DND5E.conditionTypes", "CONFIG.Dice.D20Roll.prototype.configureModifiers"],
  install,
};
