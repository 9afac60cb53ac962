import {
  type ChatMessage,
  CONFIG,
  currentMode,
  type Data,
  DialogV2,
  escapeHTML,
  game,
  isV14,
  type TokenDocument,
} from "../../client/index";
import type { ActorPF2e } from "./actor";
import type { ItemPF2e } from "./item";
import { type CheckModifier, signed } from "./modifiers";
import type { Predicate } from "./predicate";
import { rerollFromMessage } from "./reroll";
import {
  type Adjustments,
  type CheckDC,
  degreeOf,
  type Note,
  notesFlavor,
  notesFor,
  OUTCOMES,
  type Party,
  resultFlavor,
} from "./result";
import { CheckRoll, gmOnly } from "./rolls";
import { flagOf, settings } from "./settings";

export interface CheckContext {
  type?: string;
  title?: string;
  actor?: ActorPF2e;
  token?: TokenDocument | null;
  item?: ItemPF2e;
  origin?: Party | null;
  target?: Party | null;
  dc?: CheckDC | null;
  options?: Set<string> | string[];
  domains?: string[];
  traits?: string[];
  notes?: Note[];
  dosAdjustments?: { adjustments: Adjustments; predicate?: Predicate }[];
  rollTwice?: "keep-higher" | "keep-lower" | false;
  substitutions?: { slug: string; value: number; selected: boolean; effectType: string }[];
  action?: string;
  identifier?: string;
  damaging?: boolean;
  skipDialog?: boolean;
  createMessage?: boolean;
  rollMode?: string;
  messageMode?: string;
}

export type CheckCallback = (roll: CheckRoll, outcome: string | null, message: ChatMessage) => unknown;

/** The one of `rollMode` and `messageMode` that this generation of the system knows. */
export const modeKey = (): "rollMode" | "messageMode" => (isV14() ? "messageMode" : "rollMode");

export const tag = (text: string, classes = "tag", attributes = ""): string =>
  `<span class="${classes}"${attributes}>${escapeHTML(text)}</span>`;

export const partyFlag = (party?: Party | null): Data | null =>
  party ? { actor: party.actor.uuid, token: party.token?.uuid } : null;

/** Lets the roller turn off any modifier. Resolves to false if it is closed. */
async function askBeforeRolling(check: CheckModifier, title: string): Promise<boolean> {
  const rows = check.modifiers.map(
    ({ label, modifier }) =>
      `<li><label><input type="checkbox" checked> ${escapeHTML(label)} ${signed(modifier)}</label></li>`,
  );
  const callback = (_event: Event, { form }: HTMLButtonElement): true => {
    const boxes = form?.querySelectorAll("input") ?? [];
    check.modifiers.forEach((modifier, index) => (modifier.ignored = !boxes[index]?.checked));
    return true;
  };
  const dialog = { window: { title }, classes: ["roll-modifiers-dialog"], content: `<ul>${rows.join("")}</ul>` };
  const buttons = [{ action: "roll", label: "Roll", default: true, callback }];
  return Boolean(await DialogV2.wait({ ...dialog, buttons }));
}

/** Fortune and misfortune cancel each other; failing that, a substitution beats rolling twice. */
function diceFor(context: CheckContext, options: Set<string>): string {
  const substitution = context.substitutions?.find(({ selected }) => selected);
  if (substitution) options.add(substitution.effectType);
  if (context.rollTwice) options.add(context.rollTwice === "keep-higher" ? "fortune" : "misfortune");
  if (options.has("fortune") && options.has("misfortune")) return "1d20";
  if (substitution) {
    options.add(`substitute:${substitution.slug}`);
    return String(substitution.value);
  }
  return context.rollTwice ? `2d20${context.rollTwice === "keep-higher" ? "kh" : "kl"}` : "1d20";
}

function tagsFlavor(check: CheckModifier, traits: string[], options: Set<string>, showBreakdown: boolean): string {
  const tags = check.modifiers
    .filter(({ enabled }) => enabled)
    .map(({ slug, label, modifier }) =>
      tag(`${label} ${signed(modifier)}`, "tag tag_transparent", ` data-slug="${slug}"${gmOnly(!showBreakdown)}`),
    );
  for (const trait of ["Fortune", "Misfortune"]) {
    if (options.has(trait.toLowerCase()))
      tags.push(tag(trait, "tag tag_transparent", ` data-slug="${trait.toLowerCase()}"`));
  }
  const traitTags = traits.length ? `<div class="tags traits">${traits.map((trait) => tag(trait)).join("")}</div>` : "";
  return `${traitTags}<hr>${tags.length ? `<div class="tags modifiers">${tags.join("")}</div>` : ""}`;
}

/** Fires no hook before the roll. Resolves to null if its dialog is closed. */
async function roll(
  check: CheckModifier,
  context: CheckContext = {},
  _event: unknown = null,
  callback?: CheckCallback,
): Promise<CheckRoll | null> {
  const { actor, token, item, dc, type = "check", title = check.slug } = context;
  if (context.origin === undefined && actor) context.origin = { actor, token, self: true };
  if (!context.origin && !context.target) return null;
  context.skipDialog ??= !flagOf(game.user, "settings.showCheckDialogs");
  const options = (context.options = context.options instanceof Set ? context.options : new Set(context.options));
  const secret = options.has("secret") && !settings.metagame.secretChecks;
  const secretMode = `${game.user.isGM ? "gm" : "blind"}${isV14() ? "" : "roll"}`;
  const mode = (context[modeKey()] ??= secret ? secretMode : currentMode());
  if (!context.skipDialog && type !== "flat-check" && !(await askBeforeRolling(check, title))) return null;

  const dice = diceFor(context, options);
  check.calculateTotal(options);
  const { totalModifier } = check;
  const { identifier = null, action = null, damaging = false, domains = [] } = context;
  const showBreakdown = type === "flat-check" || settings.metagame.breakdowns || Boolean(actor?.hasPlayerOwner);
  const data = { type, identifier, action, dice, domains, totalModifier, damaging, showBreakdown };
  const result = await new CheckRoll(
    dice + (totalModifier ? signed(totalModifier) : ""),
    {},
    { ...data, isReroll: false, rollerId: game.user.id },
  ).evaluate({ allowInteractive: !mode.startsWith("blind") });

  const natural = String(result.dice[0]?.total);
  const postRoll = [`total:${String(result.total)}`, `total:natural:${natural}`, `roll:total:natural:${natural}`];
  if (dc) postRoll.push(`total:delta:${String(Number(result.total) - dc.value)}`);
  // Whatever does not fit this very result is dropped for good.
  const fits = ({ predicate }: { predicate?: Predicate }): boolean =>
    predicate?.test([...options, ...postRoll.map((option) => `check:${option}`)]) ?? true;
  const fitting = (context.dosAdjustments ?? []).filter(fits).map(({ adjustments }) => adjustments);
  const dosAdjustments = Object.assign({}, ...fitting) as Data;
  const degree = dc && degreeOf(result, dc, dosAdjustments);
  const outcome = OUTCOMES[degree?.value ?? -1] ?? null;
  if (degree) result.options.degreeOfSuccess = degree.value;
  const notes = notesFor((context.notes ?? []).filter(fits), outcome).map(({ text, outcome }) => ({ text, outcome }));
  const targeting = Boolean(context.origin?.self);
  const flavor = [
    `<h4 class="action"><strong>${escapeHTML(title)}</strong></h4>`,
    degree ? resultFlavor(degree, targeting ? context.target : context.origin, targeting) : "",
    tagsFlavor(check, context.traits ?? [], options, showBreakdown),
    notesFlavor(notes),
  ].join("");

  const stored = {
    ...context,
    ...{ type, title, identifier, notes, dosAdjustments, outcome, item: undefined, isReroll: false },
    ...{ actor: actor?.id ?? null, token: token?.id ?? null, dc: dc ?? null, options: [...options].sort() },
    ...{ origin: partyFlag(context.origin), target: partyFlag(context.target) },
    ...{ rollTwice: context.rollTwice ?? false, substitutions: context.substitutions ?? [] },
    unadjustedOutcome: OUTCOMES[degree?.unadjusted ?? -1] ?? null,
    contextualOptions: { postRoll: postRoll.map((option) => `check:${option}`) },
  };
  const modifiers = check.modifiers.map((modifier) => modifier.toObject());
  const flags = {
    core: type === "initiative" ? { initiativeRoll: true } : {},
    [game.system.id]: { context: stored, modifierName: check.slug, modifiers, origin: item?.getOriginData() },
  };
  const Message = CONFIG.ChatMessage.documentClass;
  const speaker = Message.getSpeaker({ actor, token });
  const create = context.createMessage ?? true;
  const message = await result.toMessage({ speaker, flavor, flags }, { [modeKey()]: mode, create });
  await callback?.(result, outcome, message instanceof Message ? message : new Message(message));
  return result;
}

/** `game.pf2e.Check`. The system looks `roll` up at each call, so a module can wrap it. */
export const Check = { roll, rerollFromMessage };
