/** Members that Foundry's classes have and the table's do not. Reading one throws, where it would be `undefined`. */
import { ApplicationV2 } from "./apps/application";
import { Roll } from "./dice/roll";
import { ActiveEffect, Actor } from "./documents/actor";
import { ChatMessage } from "./documents/chat-message";
import { Combat, Combatant } from "./documents/combat";
import { ClientDocument } from "./documents/document";
import { Token, TokenDocument } from "./documents/scene";
import { User } from "./documents/user";
import { withhold } from "./harsh";

export const WITHHELD = {
  Document: [
    "canUserModify",
    "compendium",
    "exportToJSON",
    "permission",
    "schema",
    "toAnchor",
    "toCompendium",
    "validate",
  ],
  ActiveEffect: ["apply", "sourceName", "target"],
  Actor: ["getDependentTokens", "getTokenDocument", "modifyTokenAttribute", "overrides", "rollInitiative", "thumbnail"],
  ChatMessage: ["export", "getHTML"],
  Combat: ["getCombatantByActor", "getCombatantByToken", "groups", "resetAll"],
  Combatant: ["group", "resource", "updateResource"],
  TokenDocument: [
    "getBarAttribute",
    "isSecret",
    "measureMovementPath",
    "movementHistory",
    "revertRecordedMovement",
    "toggleCombatant",
  ],
  Token: ["combatant", "inCombat", "scene", "targeted"],
  User: ["assignHotbarMacro", "assignPermission", "isBanned"],
  Roll: ["alter", "product"],
  ApplicationV2: ["classList", "maximize", "minimize", "removeEventListener"],
} as const;

export function withholdMissingMembers(): void {
  const classes = {
    ...{ Document: ClientDocument, ActiveEffect, Actor, ChatMessage, Combat, Combatant },
    ...{ TokenDocument, Token, User, Roll, ApplicationV2 },
  };
  for (const [name, members] of Object.entries(WITHHELD)) {
    withhold(classes[name as keyof typeof WITHHELD].prototype, `${name}#`, members);
  }
}
