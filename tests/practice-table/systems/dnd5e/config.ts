import { CONFIG, game, type StatusEffect } from "../../client/index";
import { isSix } from "./message-data";

interface ConditionType {
  name: string;
  img: string;
  /** Listed with the conditions, though the rules do not call it one. */
  pseudo?: boolean;
  statuses?: string[];
  /** Added as effects of their own, which stay when this one goes. */
  riders?: string[];
}

const status = (name: string, icon: string, rest: Partial<ConditionType> = {}): ConditionType => ({
  ...{ name, img: `icons/svg/${icon}.svg`, ...rest },
});

export const DND5E = {
  abilities: {
    ...{ str: { label: "Strength" }, dex: { label: "Dexterity" }, con: { label: "Constitution" } },
    ...{ int: { label: "Intelligence" }, wis: { label: "Wisdom" }, cha: { label: "Charisma" } },
  } as Record<string, { label: string }>,
  conditionTypes: {
    bleeding: status("Bleeding", "blood", { pseudo: true }),
    exhaustion: status("Exhaustion", "sleep"),
    frightened: status("Frightened", "terror"),
    incapacitated: status("Incapacitated", "daze"),
    poisoned: status("Poisoned", "poison"),
    prone: status("Prone", "falling"),
    unconscious: status("Unconscious", "unconscious", { statuses: ["incapacitated"], riders: ["prone"] }),
  } as Record<string, ConditionType>,
  statusEffects: {
    concentrating: status("Concentrating", "aura"),
    dead: status("Dead", "skull"),
    stable: status("Stable", "heal"),
  },
};

/** Each status has one fixed effect id, so creating it twice is an error. */
export const effectId = (statusId: string): string => `dnd5e${statusId}`.padEnd(16, "0").slice(0, 16);

export function configure(): void {
  Object.assign(CONFIG, { DND5E });
  CONFIG.statusEffects = Object.entries({ ...DND5E.statusEffects, ...DND5E.conditionTypes }).map(
    ([id, data]): StatusEffect => ({ id, _id: effectId(id), ...data }),
  );
  const choose = (key: string, name: string, initial: string, choices: Record<string, string>) =>
    game.settings.register("dnd5e", key, {
      name,
      scope: "world",
      config: true,
      type: String,
      default: initial,
      choices,
    });
  if (isSix()) {
    const name = "Draw saves inside the card that asked for them";
    game.settings.register("dnd5e", "chatCardSummary", {
      name,
      scope: "client",
      config: true,
      type: Boolean,
      default: true,
    });
    choose("autoApplyDowned", "Mark those who fall in combat", "none", { none: "Never", all: "Everyone" });
  }
  const toggle = (key: string, name: string) =>
    game.settings.register("dnd5e", key, { name, scope: "world", config: true, type: Boolean, default: false });
  toggle("criticalDamageModifiers", "A critical hit doubles modifiers too");
  toggle("criticalDamageMaxDice", "A critical hit adds the most that the dice could give");
  choose("attackRollVisibility", "What players see of an attack", "none", {
    ...{ all: "The result and the AC", hideAC: "The result", none: "Neither" },
  });
  choose("challengeVisibility", "DCs that players see", "player", {
    ...{ all: "All", player: "Those of other players", none: "None" },
  });
}
