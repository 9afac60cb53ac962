/** The page's globals, for the functions that run there. */
import type * as Client from "../../practice-table/client/index";

declare global {
  const game: typeof Client.game;
  const ui: typeof Client.ui;
  const Hooks: typeof Client.Hooks;
  const Roll: typeof Client.Roll;
  const ChatMessage: typeof Client.ChatMessage;
  const Combat: typeof Client.Combat;
  const fromUuid: typeof Client.fromUuid;
  const foundry: { applications: { api: { DialogV2: typeof Client.DialogV2 } } };
  const seen: [string, ...unknown[]][];
}
