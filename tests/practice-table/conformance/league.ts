/**
 * Holds the table to the League's types, at compile time. It is a project of its own because those types declare
 * Foundry's globals, which the table's code must not pick up by accident.
 */
import type { CONST as TableConst } from "../client/config";
import type * as Table from "../client/index";
import type { ClientSettings } from "../client/helpers/settings";
import type { Notifications } from "../client/ui/notifications";
import type { WITHHELD } from "../client/withheld";

interface Pairs {
  ActiveEffect: [Table.ActiveEffect, ActiveEffect];
  Actor: [Table.Actor, Actor];
  ApplicationV2: [Table.ApplicationV2, foundry.applications.api.ApplicationV2];
  ChatMessage: [Table.ChatMessage, ChatMessage];
  Combat: [Table.Combat, Combat];
  Combatant: [Table.Combatant, Combatant];
  Document: [Table.ClientDocument, Item];
  Game: [typeof Table.game, foundry.Game];
  Notifications: [Notifications, foundry.applications.ui.Notifications];
  Roll: [Table.Roll, Roll];
  Settings: [ClientSettings, foundry.helpers.ClientSettings];
  Token: [Table.Token, foundry.canvas.placeables.Token];
  TokenDocument: [Table.TokenDocument, TokenDocument];
  User: [Table.User, User];
  CONFIG: [typeof Table.CONFIG, typeof CONFIG];
  CONST: [typeof TableConst, typeof CONST];
}

/** The table declares `name` and `pack` once for every document, where the League narrows them type by type. */
type Public<T> = Exclude<keyof T & string, `_${string}` | "name" | "pack">;
type Each<T extends Record<keyof Pairs, string>> = T[keyof Pairs];
type None<T extends never> = T;

type Withheld<Name> = Name extends keyof typeof WITHHELD ? (typeof WITHHELD)[Name][number] : never;

/** What the table has on v14 only, where these types are v13's. */
type SinceV14 = "detachWindow";

/** The table offers, and withholds, no member that Foundry does not have. */
export type Invented = None<
  Each<{ [N in keyof Pairs]: `${N}.${Exclude<Public<Pairs[N][0]> | Withheld<N>, keyof Pairs[N][1] | SinceV14>}` }>
>;

type Plain = string | number | boolean | null | undefined;
type Widen<T> = T extends string ? string : T extends number ? number : T extends boolean ? boolean : T;
type Differing<Ours, Theirs> = {
  [K in Public<Ours> & keyof Theirs]: [Ours[K]] extends [Plain]
    ? [Ours[K]] extends [Widen<Theirs[K]>]
      ? never
      : K
    : never;
}[Public<Ours> & keyof Theirs];

/** Each of its members that holds a string, number or boolean has the type that Foundry's has. */
export type Mistyped = None<Each<{ [N in keyof Pairs]: `${N}.${Differing<Pairs[N][0], Pairs[N][1]>}` }>>;
