/** Publishes the API under Foundry's names. Each namespace throws on a member that it lacks. */
import jQuery from "jquery";
import * as objects from "../shared/objects";
import type { DocumentName } from "../shared/schema";
import { ApplicationV2, instances } from "./apps/application";
import { DialogV2 } from "./apps/dialog";
import { FilePicker } from "./apps/file-picker";
import { FormDataExtended } from "./apps/form-data";
import { HandlebarsApplicationMixin } from "./apps/handlebars-mixin";
import { registerSheet } from "./apps/sheet-registry";
import { ActorSheetV2, DocumentSheetV2 } from "./apps/sheets";
import { ActorSheet, Application } from "./apps/v1";
import { CONST } from "./config";
import { Roll } from "./dice/roll";
import * as terms from "./dice/terms";
import { ActiveEffect, Actor, Item } from "./documents/actor";
import { applyMode, ChatMessage } from "./documents/chat-message";
import { Collection } from "./documents/collections";
import { Combat, Combatant } from "./documents/combat";
import { ClientDocument, documentClass } from "./documents/document";
import { JournalEntry, JournalEntryPage, Macro, RollTable, TableResult } from "./documents/library";
import { ForcedDeletion, ForcedReplacement } from "./documents/operators";
import { Scene, Token, TokenDocument } from "./documents/scene";
import { Setting, User } from "./documents/user";
import { fromUuid, fromUuidSync, parseUuid } from "./documents/uuid";
import { deprecated, strict } from "./harsh";
import { AudioHelper } from "./helpers/audio";
import { enrichHTML } from "./helpers/enrich";
import { getTemplate, Handlebars, loadTemplates, renderTemplate } from "./helpers/handlebars";
import { cleanHTML } from "./helpers/html";
import { Localization } from "./helpers/i18n";
import { debounce, getRoute, isNewerVersion, readTextFromFile, saveDataToFile, timeSince } from "./helpers/utils";
import { Hooks } from "./hooks";
import { canvas, CONFIG, game, hasNoCanvas, isV14, ui } from "./state";
import { TokenHUD } from "./ui/token-hud";

/** Read as `undefined` when absent: what start-up has not reached yet, and what other packages add. */
const OPTIONAL = {
  game: ["users", "actors", "items", "messages", "scenes", "combats", "combat", "journal", "macros", "tables", "packs"],
  ui: ["chat", "combat", "players", "controls", "sidebar", "notifications"],
  packages: ["dice3d", "pf2e", "pf1", "dnd5e", "PF2E", "PF1", "DND5E"],
  v14: ["operators", "modifyBatch"],
};

/** Applies `strict` to a tree of namespaces. */
function namespace(name: string, members: objects.Data): objects.Data {
  const entries = Object.entries(members).map(([key, value]): [string, unknown] => [
    key,
    objects.isPlain(value) ? namespace(`${name}.${key}`, value) : value,
  ]);
  return strict(name, Object.fromEntries(entries), isV14() ? [] : OPTIONAL.v14);
}

function addV14(): void {
  Object.assign(globalThis, {
    _del: new ForcedDeletion(),
    _replace: ForcedReplacement.create,
    _loc: (key: string, data?: objects.Data) => (data ? game.i18n.format(key, data) : game.i18n.localize(key)),
  });
  Object.assign(ChatMessage, { applyMode });
  Object.assign(ChatMessage.prototype, {
    applyMode(this: ChatMessage, mode: string) {
      this.updateSource(applyMode({ whisper: this.whisper }, mode));
    },
  });
}

export function publishGlobals(): void {
  const { deepClone, diffObject, duplicate, escapeHTML, expandObject, flattenObject, getProperty } = objects;
  const { hasProperty, isEmpty, mergeObject, objectsEqual, randomID, setProperty } = objects;
  const { RollTerm, DiceTerm, Die, FunctionTerm, NumericTerm, OperatorTerm, ParentheticalTerm, PoolTerm } = terms;
  const documents = {
    ...{ ActiveEffect, Actor, ChatMessage, Combat, Combatant, Item, JournalEntry, JournalEntryPage },
    ...{ Macro, RollTable, Scene, Setting, TableResult, TokenDocument, User },
  };
  const lookUps = { fromUuid, fromUuidSync, getDocumentClass: (name: DocumentName) => documentClass(name) };
  const handlebars = { getTemplate, loadTemplates, renderTemplate };
  const TextEditor = { enrichHTML, implementation: { enrichHTML } };

  const foundry = namespace("foundry", {
    CONST,
    abstract: { Document: ClientDocument },
    applications: {
      instances,
      handlebars,
      api: { ApplicationV2, DialogV2, DocumentSheetV2, HandlebarsApplicationMixin },
      apps: { FilePicker },
      hud: { TokenHUD },
      sheets: { ActorSheetV2 },
      ux: { FormDataExtended, TextEditor },
    },
    audio: { AudioHelper },
    appv1: { api: { Application }, sheets: { ActorSheet } },
    canvas: { placeables: { Token } },
    data: isV14() ? { operators: { ForcedDeletion, ForcedReplacement } } : {},
    dice: {
      Roll,
      terms: { RollTerm, DiceTerm, Die, FunctionTerm, NumericTerm, OperatorTerm, ParentheticalTerm, PoolTerm },
    },
    documents: { ...documents, collections: { Actors: { registerSheet: registerSheet.bind(null, "Actor") } } },
    helpers: { Hooks, Localization },
    utils: {
      ...{ deepClone, diffObject, duplicate, escapeHTML, expandObject, flattenObject, getProperty, hasProperty },
      ...{ isEmpty, mergeObject, objectsEqual, randomID, setProperty, Collection, cleanHTML, parseUuid, ...lookUps },
      ...{ debounce, getRoute, isNewerVersion, readTextFromFile, saveDataToFile, timeSince },
    },
  });

  Object.assign(globalThis, documents, lookUps, {
    ...{ foundry, Roll, Handlebars, jQuery, $: jQuery, CONST: foundry.CONST },
    Hooks: strict("Hooks", Hooks),
    CONFIG: strict("CONFIG", CONFIG, OPTIONAL.packages),
    ui: strict("ui", ui, OPTIONAL.ui),
    canvas: strict(
      "canvas",
      hasNoCanvas
        ? { ...canvas, tokens: undefined, interface: undefined }
        : Object.assign(canvas, { tokens: strict("canvas.tokens", canvas.tokens) }),
    ),
    // While modules are being imported there is no game yet.
    game: {},
  });
  const retired = { ...handlebars, ActorSheet, FormDataExtended, TextEditor, Token, saveDataToFile, readTextFromFile };
  for (const [name, value] of Object.entries(retired)) {
    Object.defineProperty(globalThis, name, {
      get() {
        deprecated(`The global ${name}`, "its place under the foundry namespace");
        return value;
      },
    });
  }
  if (isV14()) addV14();
}

export function publishGame(): void {
  Object.assign(globalThis, { game: strict("game", game, [...OPTIONAL.game, ...OPTIONAL.packages]) });
}
