/** `game`, `ui`, `CONFIG` and `canvas`: empty here and filled in stage by stage, so any file may import them. */
import type { Data } from "../shared/objects";
import type { Generation, Manifest } from "../shared/protocol";
import type { Roll } from "./dice/roll";
import type { DiceTerm, RollTerm } from "./dice/terms";
import type { ActiveEffect, Actor, Item } from "./documents/actor";
import type { ChatMessage } from "./documents/chat-message";
import type { Collection, CombatEncounters, Scenes, Users, WorldCollection } from "./documents/collections";
import type { Combat, Combatant } from "./documents/combat";
import type { CompendiumCollection } from "./documents/compendium";
import type { JournalEntry, JournalEntryPage, Macro, RollTable, TableResult } from "./documents/library";
import type { Scene, Token, TokenDocument } from "./documents/scene";
import type { Setting, User } from "./documents/user";
import type { Localization } from "./helpers/i18n";
import type { ClientKeybindings } from "./helpers/keybindings";
import type { ClientSettings } from "./helpers/settings";
import type { ModuleSocket } from "./helpers/socket";
import type { TooltipManager } from "./helpers/tooltip";
import type { ChatLog } from "./ui/chat-log";
import type { CombatTracker } from "./ui/combat-tracker";
import type { TokenHUD } from "./ui/token-hud";
import type { Notifications } from "./ui/notifications";
import type { Players, SceneControls, Sidebar } from "./ui/panels";
import { strict } from "./harsh";
import { createScrollingText } from "./ui/scrolling-text";

export interface Game {
  ready: boolean;
  view: "game";
  paused: boolean;
  togglePause(paused?: boolean): boolean;
  version: string;
  release: { generation: Generation; build: number; version: string };
  world: { id: string; title: string; system: string };
  system: Manifest;
  modules: Collection<Manifest & { active: boolean }>;
  userId: string;
  user: User;
  users: Users;
  actors: WorldCollection<Actor>;
  items: WorldCollection<Item>;
  messages: WorldCollection<ChatMessage>;
  scenes: Scenes;
  combats: CombatEncounters;
  combat: Combat | null;
  journal: WorldCollection<JournalEntry>;
  macros: WorldCollection<Macro>;
  tables: WorldCollection<RollTable>;
  packs: Collection<CompendiumCollection>;
  i18n: Localization;
  settings: ClientSettings;
  keybindings: ClientKeybindings;
  socket: ModuleSocket;
  tooltip: TooltipManager;
}

export interface StatusEffect extends Data {
  id: string;
  name: string;
  img: string;
  /** Further statuses that this one implies. */
  statuses?: string[];
}

export interface Config {
  debug: { hooks: boolean };
  ActiveEffect: { documentClass: typeof ActiveEffect };
  Actor: { documentClass: typeof Actor };
  ChatMessage: { documentClass: typeof ChatMessage; batchSize: number; modes?: Record<string, { label: string }> };
  Combat: { documentClass: typeof Combat; initiative: { formula: string; decimals: number } };
  Combatant: { documentClass: typeof Combatant };
  Item: { documentClass: typeof Item };
  JournalEntry: { documentClass: typeof JournalEntry };
  JournalEntryPage: { documentClass: typeof JournalEntryPage };
  Macro: { documentClass: typeof Macro };
  RollTable: { documentClass: typeof RollTable };
  Scene: { documentClass: typeof Scene };
  Setting: { documentClass: typeof Setting };
  TableResult: { documentClass: typeof TableResult };
  Token: { documentClass: typeof TokenDocument };
  User: { documentClass: typeof User };
  Dice: {
    rolls: (typeof Roll)[];
    terms: Record<string, typeof DiceTerm> & { d: typeof DiceTerm };
    termTypes: Record<string, typeof RollTerm>;
    rollModes: Record<string, { label: string }>;
    randomUniform: () => number;
  };
  sounds: { dice: string; notification: string };
  queries: Record<string, (data: unknown, options: Data) => unknown>;
  ui: { combat: typeof CombatTracker };
  statusEffects: StatusEffect[];
  specialStatusEffects: Record<"DEFEATED" | "INVISIBLE" | "BLIND", string>;
}

export interface UI {
  chat: ChatLog;
  combat: CombatTracker;
  players: Players;
  controls: SceneControls;
  sidebar: Sidebar;
  notifications: Notifications;
  windows: Record<number, unknown>;
}

export const game = {} as Game;
export const CONFIG = {} as Config;
export const ui = { windows: {} } as UI;

export const canvas = {
  ready: false,
  scene: null as Scene | null,
  interface: strict("canvas.interface", { createScrollingText }),
  tokens: {
    hud: undefined as TokenHUD | undefined,
    get placeables(): Token[] {
      return canvas.scene?.tokens.contents.flatMap((token) => token.object ?? []) ?? [];
    },
    get controlled(): Token[] {
      return this.placeables.filter((token) => token.controlled);
    },
    get(id: string): Token | undefined {
      return this.placeables.find((token) => token.id === id);
    },
    releaseAll(): void {
      for (const token of this.controlled) token.release();
    },
  },
};

export const isV14 = (): boolean => game.release.generation >= 14;

/** The page's query string. */
export const params = new URLSearchParams(location.search);

/** Core's setting Disable Game Canvas: no scene is viewed, and the canvas has no layers. */
export const hasNoCanvas = params.get("canvas") === "off";
