/** An imitation of Target Helper, from the module PF2e Toolbelt 3.54: a row for each target, with its save. */
import {
  ChatMessage,
  type Data,
  deepClone,
  element,
  escapeHTML,
  fromUuidSync,
  game,
  getProperty,
  Hooks,
  isV14,
  Roll,
  type TokenDocument,
  track,
} from "../../client/index";
import { SPELL_DC } from "./actions";
import type { ActorPF2e } from "./actor";
import type { ChatMessagePF2e } from "./chat";
import { type Adjustments, degreeOf, OUTCOMES } from "./result";
import { DamageRoll } from "./rolls";
import { flagOf, settings } from "./settings";

const SCOPE = "flags.pf2e-toolbelt";
const FLAG = `${SCOPE}.targetHelper`;
/** The server knows nothing of this module, so it borrows the system's channel. */
const channel = (): string => `system.${game.system.id}`;

interface Save extends Data {
  roll: string;
  die: number;
  value: number;
  success: string;
  private: boolean;
  dosAdjustments: Adjustments;
  rerolled?: string;
}

interface Targets extends Data {
  type: string;
  targets: string[];
  saveVariants: { null: { dc: number; saves: Record<string, Save | undefined> } };
}

const dataOf = (message: ChatMessage) => getProperty(message, FLAG) as Targets | undefined;
const actorOf = (token: TokenDocument) => token.actor as ActorPF2e;

/** Only the active GM writes to a card, whoever rolled. */
function store(message: string, token: string, save: Save): void {
  if (!game.user.isActiveGM) game.socket.emit(channel(), { message, token, save });
  else
    void track(
      Promise.resolve(game.messages.get(message)?.update({ [`${FLAG}.saveVariants.null.saves.${token}`]: save })),
    );
}

/** Posts no card. All that is kept of the check is what is listed here. */
function rollSave(message: ChatMessagePF2e, target: TokenDocument, dc: number): Promise<unknown> {
  return actorOf(target).saves.reflex.roll({
    ...{ dc, origin: message.actor ?? undefined, item: message.item ?? undefined, createMessage: false },
    callback(roll, success, rollMessage) {
      const { dosAdjustments, notes, unadjustedOutcome } = flagOf(rollMessage, "context") as Data;
      const data = {
        ...{ die: roll.terms[0]?.total, value: roll.total, roll: JSON.stringify(roll), statistic: "reflex" },
        ...{ success, unadjustedOutcome, dosAdjustments, notes, modifiers: [], significantModifiers: [] },
        private: rollMessage.whisper.length > 0,
      } as Data as Save;
      Hooks.callAll("pf2e-toolbelt.rollSave", { roll, message, rollMessage, target, data });
      store(message.id, target.id, data);
    },
  });
}

async function rerollSave(message: ChatMessage, target: TokenDocument, dc: number, old: Save): Promise<void> {
  const roll = Roll.fromJSON(old.roll).clone();
  roll.options.isReroll = true;
  await roll.evaluate();
  const success = OUTCOMES[degreeOf(roll, { value: dc }, old.dosAdjustments).value] ?? "";
  const numbers = { die: Number(roll.terms[0]?.total), value: Number(roll.total) };
  store(message.id, target.id, { ...old, ...numbers, success, roll: JSON.stringify(roll), rerolled: "new" });
}

function saveControl(message: ChatMessagePF2e, token: TokenDocument, save?: Save): string {
  if (!save) return token.isOwner ? '<a class="roll" data-action="roll-save">Roll</a>' : "<span>?</span>";
  if (save.private && !game.user.isGM && !actorOf(token).hasPlayerOwner) return '<span class="observe">?</span>';
  const shown = game.user.isGM || settings.metagame.results || message.actor?.hasPlayerOwner;
  const degree = `<span class="degree ${shown ? "show " : ""}${save.success}">${String(save.value)}</span>`;
  const canReroll = token.isOwner && !save.rerolled;
  return canReroll
    ? `<a class="reroll" data-action="reroll-save">${degree}</a>`
    : `<span class="observe">${degree}</span>`;
}

/** Nothing in a row's markup says which token it is for. */
function rowFor(message: ChatMessagePF2e, token: TokenDocument, { saveVariants }: Targets): HTMLElement {
  const { dc, saves } = saveVariants.null;
  const save = saves[token.id];
  const row = element(`<div class="target-row"><hr><div class="target-header">
    <span class="name">${escapeHTML(token.name)}</span> <span class="controls">${saveControl(message, token, save)}</span>
  </div></div>`);
  // Every control in the row is taken for one of Toolbelt's own.
  for (const control of row.querySelectorAll("[data-action]")) {
    control.addEventListener("click", (event) => {
      event.stopPropagation();
      void track(save ? rerollSave(message, token, dc, save) : rollSave(message, token, dc));
    });
  }
  return row;
}

/** The tokens of one troop, or else of one actor, share a row. */
const mergedAs = (token: TokenDocument): unknown =>
  getProperty(token, `flags.${game.system.id}.troop.id`) ?? actorOf(token).uuid;

function addRows(message: ChatMessagePF2e, card: HTMLElement, data: Targets): void {
  const { isGM } = game.user;
  const ofParty = (token: TokenDocument) => Number(actorOf(token).hasPlayerOwner);
  const tokens = data.targets
    .map((uuid) => fromUuidSync(uuid) as TokenDocument)
    .filter((token, index, all) => all.findIndex((other) => mergedAs(other) === mergedAs(token)) === index)
    .filter(({ hidden }) => isGM || !hidden)
    .sort((a, b) => a.name.localeCompare(b.name))
    .sort((a, b) =>
      isGM ? ofParty(a) - ofParty(b) : Number(b.isOwner) - Number(a.isOwner) || ofParty(b) - ofParty(a),
    );
  const rows = element('<div class="pf2e-toolbelt-target-targetRows"></div>');
  rows.append(...tokens.map((token) => rowFor(message, token, data)));
  card.querySelector(".message-content")?.append(rows);
}

/** The rows that the next damage card takes over from its spell's. */
let moving: Targets | undefined;

function moveRowsOnDamage(message: ChatMessage, card: HTMLElement, data: Targets): void {
  const move = (): void => {
    moving = deepClone(data);
    const gone = isV14()
      ? { [FLAG]: Reflect.get(globalThis, "_del") as unknown }
      : { [`${SCOPE}.-=targetHelper`]: null };
    void track(message.update(gone));
  };
  card.querySelector('[data-action="spell-damage"]')?.addEventListener("click", move, true);
}

function addTargets(message: ChatMessage): void {
  if (flagOf(message, "origin.type") !== "spell" || flagOf(message, "context.type") === "damage-taken") return;
  const type = message.rolls[0] instanceof DamageRoll ? "damage" : "spell";
  const targets = [...game.user.targets].map(({ document }) => document.uuid);
  const fresh = { targets, saveVariants: { null: { dc: SPELL_DC, statistic: "reflex", basic: true, saves: {} } } };
  message.updateSource({ [FLAG]: { ...(moving ?? fresh), type } });
  moving = undefined;
}

export function installTargetHelper(): void {
  game.socket.on(channel(), (sent) => {
    const { message, token, save } = sent as { message: string; token: string; save: Save };
    if (game.user.isActiveGM) store(message, token, save);
  });
  Hooks.on("preCreateChatMessage", addTargets);
  // The rows are added only after the hook for a drawn message has run.
  const render = Reflect.get(ChatMessage.prototype, "renderHTML");
  ChatMessage.prototype.renderHTML = async function (this: ChatMessagePF2e, options) {
    const card = await render.call(this, options);
    const data = dataOf(this);
    if (data) addRows(this, card, data);
    if (data) moveRowsOnDamage(this, card, data);
    return card;
  };
}
