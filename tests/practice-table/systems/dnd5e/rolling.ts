/** The road that every d20 test takes: hooks, the dialog, more hooks, the dice, the message. */
import {
  applyMode,
  CONFIG,
  currentMode,
  type Data,
  DialogV2,
  getProperty,
  Hooks,
  isV14,
  lacks,
  mergeObject,
} from "../../client/index";
import { type BasicRoll, D20Roll } from "./dice";
import { isSix, originData } from "./message-data";

export interface RollConfig extends Data {
  hookNames?: string[];
  rolls?: { parts: (string | number)[]; options: Data }[];
  target?: number | null;
  advantage?: boolean;
  disadvantage?: boolean;
  evaluate?: boolean;
  event?: MouseEvent;
}

export interface DialogConfig {
  configure?: boolean;
}

export interface MessageConfig {
  create?: boolean;
  rollMode?: string;
  data?: Data;
}

/** Resolves to the pressed button's label, or to null when the dialog is closed. Shift skips it. */
export async function ask(title: string, labels: string[], preset: string, config: RollConfig, dialog: DialogConfig) {
  if (!(dialog.configure ?? !config.event?.shiftKey)) return preset;
  const buttons = labels.map((label) => ({ action: label, label, default: label === preset }));
  return (await DialogV2.wait({ window: { title }, classes: ["roll-configuration"], buttons })) as string | null;
}

export async function post(rolls: BasicRoll[], config: RollConfig, { create, rollMode, data = {} }: MessageConfig) {
  const origin = (config.event?.target as HTMLElement | undefined)?.closest<HTMLElement>("[data-message-id]");
  if (origin) mergeObject(data, originData(origin.dataset.messageId));
  if (create === false) return;
  const mode = rollMode ?? currentMode();
  if (mode.endsWith("roll") === isV14()) lacks(`the mode "${mode}" in this generation`);
  const message = await CONFIG.ChatMessage.documentClass.create(applyMode({ ...data, rolls }, mode));
  for (const roll of rolls) roll.parent = message;
}

const MODES = ["Disadvantage", "Normal", "Advantage"];

async function configure(config: RollConfig, dialog: DialogConfig, message: MessageConfig): Promise<D20Roll[]> {
  config.hookNames = [...(config.hookNames ?? []), "d20Test", ""];
  const names = config.hookNames.map((name) => name.replace(/^./, (letter) => letter.toUpperCase()));
  const pre = names.flatMap((name) => [`dnd5e.preRoll${name}`, `dnd5e.preRoll${name}V2`]);
  if (!pre.every((hook) => Hooks.call(hook, config, dialog, message))) return [];

  // Advantage that was set beforehand only picks the default button.
  const has = (key: string) => Number(Boolean(config[key] ?? config.rolls?.[0]?.options[key]));
  const preset = MODES[1 + has("advantage") - has("disadvantage")] ?? "Normal";
  const choice = await ask("Roll", MODES.toReversed(), preset, config, dialog);
  const rollType = getProperty(message, isSix() ? "data.type" : "data.flags.dnd5e.roll.type");
  const defaults = { criticalSuccess: 20, criticalFailure: 1, target: config.target, rollType };
  const rolls = (config.rolls ?? []).flatMap(({ parts, options }) => {
    if (!choice) return [];
    const advantageMode = MODES.indexOf(choice) - 1;
    return new D20Roll(["1d20", ...parts].join(" + "), {}, { ...defaults, ...options, advantageMode });
  });
  // These fire after a cancelled dialog too.
  const passed = names.every((name) =>
    Hooks.call(`dnd5e.post${name}RollConfiguration`, rolls, config, dialog, message),
  );
  return passed ? rolls : [];
}

export async function buildD20(config: RollConfig, dialog: DialogConfig, message: MessageConfig): Promise<D20Roll[]> {
  const rolls = await configure(config, dialog, message);
  const [first] = rolls;
  if (!first || config.evaluate === false) return rolls;
  for (const roll of rolls) await roll.evaluate();
  if (message.data && first.options.advantageMode) {
    message.data.flavor = `${String(message.data.flavor)} (${first.hasAdvantage ? "Advantage" : "Disadvantage"})`;
  }
  await post(rolls, config, message);
  return rolls;
}
