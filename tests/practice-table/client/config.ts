import { OWNERSHIP_LEVELS, USER_ROLES } from "../shared/rights";
import { Roll } from "./dice/roll";
import { DiceTerm, Die, FunctionTerm, NumericTerm, OperatorTerm, ParentheticalTerm, PoolTerm } from "./dice/terms";
import { ActiveEffect, Actor, Item } from "./documents/actor";
import { ChatMessage } from "./documents/chat-message";
import { Combat, Combatant } from "./documents/combat";
import { JournalEntry, JournalEntryPage, Macro, RollTable, TableResult } from "./documents/library";
import { Scene, TokenDocument } from "./documents/scene";
import { Setting, User } from "./documents/user";
import { deprecated } from "./harsh";
import { CONFIG, type Config, game, isV14 } from "./state";
import { CombatTracker } from "./ui/combat-tracker";

export const CONST = {
  CHAT_MESSAGE_STYLES: { OTHER: 0, OOC: 1, IC: 2, EMOTE: 3 },
  DICE_ROLL_MODES: { PUBLIC: "publicroll", PRIVATE: "gmroll", BLIND: "blindroll", SELF: "selfroll" },
  DOCUMENT_OWNERSHIP_LEVELS: OWNERSHIP_LEVELS,
  JOURNAL_ENTRY_PAGE_FORMATS: { HTML: 1, MARKDOWN: 2 },
  KEYBINDING_PRECEDENCE: { PRIORITY: 0, NORMAL: 1, DEFERRED: 2 },
  TOKEN_DISPLAY_MODES: { NONE: 0, CONTROL: 10, OWNER_HOVER: 20, HOVER: 30, OWNER: 40, ALWAYS: 50 },
  TOKEN_DISPOSITIONS: { SECRET: -2, HOSTILE: -1, NEUTRAL: 0, FRIENDLY: 1 },
  USER_ROLES,
} as const;

const STATUSES = [
  ["dead", "Dead", "skull"],
  ["unconscious", "Unconscious", "unconscious"],
  ["sleep", "Asleep", "sleep"],
  ["stun", "Stunned", "daze"],
  ["prone", "Prone", "falling"],
  ["paralysis", "Paralyzed", "paralysis"],
  ["blind", "Blind", "blind"],
  ["fear", "Frightened", "terror"],
  ["poison", "Poisoned", "poison"],
  ["bleeding", "Bleeding", "blood"],
] as const;

const MODES = { public: "Public Roll", gm: "Private GM Roll", blind: "Blind GM Roll", self: "Self Roll" };
const modes = (suffix: string) =>
  Object.fromEntries(Object.entries(MODES).map(([mode, label]) => [mode + suffix, { label }]));

export function fillConfig(): void {
  Object.assign(CONFIG, {
    debug: { hooks: false },
    ActiveEffect: { documentClass: ActiveEffect },
    Actor: { documentClass: Actor },
    ChatMessage: { documentClass: ChatMessage, batchSize: 100 },
    Combat: { documentClass: Combat, initiative: { formula: "1d20", decimals: 2 } },
    Combatant: { documentClass: Combatant },
    Item: { documentClass: Item },
    JournalEntry: { documentClass: JournalEntry },
    JournalEntryPage: { documentClass: JournalEntryPage },
    Macro: { documentClass: Macro },
    RollTable: { documentClass: RollTable },
    Scene: { documentClass: Scene },
    Setting: { documentClass: Setting },
    TableResult: { documentClass: TableResult },
    Token: { documentClass: TokenDocument },
    User: { documentClass: User },
    Dice: {
      rolls: [Roll],
      terms: { d: Die },
      termTypes: { DiceTerm, FunctionTerm, NumericTerm, OperatorTerm, ParentheticalTerm, PoolTerm },
      rollModes: modes("roll"),
      randomUniform: Math.random,
    },
    sounds: { dice: "sounds/dice.wav", notification: "sounds/notify.wav" },
    queries: {},
    ui: { combat: CombatTracker },
    statusEffects: STATUSES.map(([id, name, icon]) => ({ id, name, img: `icons/svg/${icon}.svg` })),
    specialStatusEffects: { DEFEATED: "dead", INVISIBLE: "invisible", BLIND: "blind" },
  } satisfies Config);

  if (!isV14()) return;
  CONFIG.ChatMessage.modes = { ...modes(""), ic: { label: "In Character" } };
  Object.defineProperty(CONFIG.Dice, "rollModes", {
    get() {
      deprecated("CONFIG.Dice.rollModes", "CONFIG.ChatMessage.modes");
      return modes("roll");
    },
  });
}

/** v14 has no `core.rollMode` here: reading it there has made private rolls public. */
export function registerCoreSettings(): void {
  const [key, initial] = isV14() ? ["messageMode", "public"] : ["rollMode", "publicroll"];
  game.settings.register("core", key, { scope: "client", type: String, default: initial });
  game.settings.register("core", "uiConfig", { scope: "client", default: { uiScale: 1 } });
  game.settings.register("core", "combatTrackerConfig", { scope: "world", default: { skipDefeated: false } });
}
