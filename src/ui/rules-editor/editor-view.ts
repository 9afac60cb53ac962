import { adapter } from "../../foundry/documents";
import { setting } from "../../foundry/settings";
import { EFFECTS } from "../../rules/effects";
import { EFFECT_IDS, type EffectId } from "../../rules/model/effect-ids";
import { LIMITS } from "../../rules/model/fields";
import { type Tier, TIERS } from "../../rules/model/shards";
import { effectName, t, tierName } from "../words/text";
import { writtenAs } from "../rules/table-words";
import type { FieldValues } from "./house-rules";

/** One field of the form. */
export interface FieldView {
  name: string;
  label: string;
  value: FieldValues[string] | undefined;
  type: "text" | "number" | "checkbox" | "color" | "select";
  hint?: string;
  placeholder?: string;
  min?: number;
  max?: number;
  options?: { value: string; label: string; selected: boolean }[];
}

interface EffectRow {
  /** The box that keeps the effect in the game, labelled with its name. */
  on: FieldView;
  numbers: (FieldView & { caption?: string })[];
}

export interface EditorView {
  names: FieldView[];
  tiers: { tier: Tier; fields: FieldView[]; browse: string }[];
  effects: { caption: string; rows: EffectRow[] }[];
  heroPoints: FieldView[];
  deal: FieldView[];
  switches: FieldView[];
}

/** The fields of the rules editor, holding these values. */
export function editorView(values: FieldValues): EditorView {
  const field = (type: FieldView["type"], name: string, label: string, rest: Partial<FieldView> = {}): FieldView => ({
    type,
    name,
    label,
    value: values[name],
    ...rest,
  });
  const number = (name: string, label: string, min: number, max: number): FieldView =>
    field("number", name, label, { min, max });
  const checkbox = (name: string, key: string): FieldView =>
    field("checkbox", name, t(`editor.switch.${key}.name`), { hint: t(`editor.switch.${key}.hint`) });

  function tierRow(tier: Tier): EditorView["tiers"][number] {
    const written = writtenAs(`tier.${tier}`);
    const label = (part: string): string => t(`editor.tier.${part}`, { tier: written });
    const fields = [
      field("text", `tiers.${tier}.name`, label("name"), { placeholder: written, max: LIMITS.name }),
      field("color", `tiers.${tier}.color`, label("color")),
      field("text", `tiers.${tier}.picture`, label("picture"), {
        placeholder: t("editor.ownPicture"),
        max: LIMITS.text,
      }),
    ];
    return { tier, fields, browse: label("browse") };
  }

  function effectRow(id: EffectId): EffectRow {
    const effect = effectName(id);
    const { tier, bonus, currency } = EFFECTS[id];
    const name = (part: string): string => `effects.${id}.${part}`;
    const label = (part: string): string => t(`editor.effect.${part}`, { effect });
    const options = TIERS.map((value) => ({ value, label: tierName(value), selected: value === values[name("tier")] }));
    const price = tier
      ? field("select", name("tier"), label("price"), { options })
      : { ...number(name("points"), label("price"), 1, LIMITS.points), caption: t(`editor.paid.${currency}`) };
    const size = { ...number(name("bonus"), label("bonus"), 1, LIMITS.bonus), caption: t("editor.bonus") };
    return { on: field("checkbox", name("on"), effect), numbers: bonus ? [size, price] : [price] };
  }

  const effectsPaid = (withShards: boolean): EffectRow[] =>
    EFFECT_IDS.filter((id) => !!EFFECTS[id].tier === withShards).map(effectRow);
  const ownPoints = { ...checkbox("hideOwnHeroPoints", "hideOwn"), value: setting("hideOwnHeroPoints") };
  return {
    names: ["shards", "shard", "heroPoints", "heroPoint"].map((key) =>
      field("text", `names.${key}`, t(`editor.name.${key}`), {
        placeholder: writtenAs(`words.${key}`).split(",")[0],
        max: LIMITS.name,
      }),
    ),
    tiers: TIERS.map(tierRow),
    effects: [
      { caption: t("editor.shardEffects"), rows: effectsPaid(true) },
      { caption: t("editor.pointEffects"), rows: effectsPaid(false) },
    ],
    heroPoints: [
      number("heroPoints.first", t("editor.points.first"), 0, LIMITS.points),
      number("heroPoints.cap", t("editor.points.cap"), 1, LIMITS.points),
      number("heroPoints.firstLevel", t("editor.points.firstLevel"), 2, LIMITS.level),
      number("heroPoints.everyLevels", t("editor.points.everyLevels"), 1, LIMITS.level),
    ],
    deal: ["draw", "gmDraw", "gmDrawPerSeat", "carry"].map((key) =>
      number(`settings.${key}`, t(`editor.deal.${key}`), 0, LIMITS.draw),
    ),
    switches: [
      ...["predestination", "lock", "allyPair", "companionShards", "companionPoints"].map((key) => checkbox(key, key)),
      checkbox("settings.immediateLock", "immediateLock"),
      ...(adapter().hideOwnHeroPoints ? [ownPoints] : []),
    ],
  };
}

/** The same fields in one list. */
export function editorFields(values: FieldValues): FieldView[] {
  const { names, tiers, deal, heroPoints, effects, switches } = editorView(values);
  const ofEffects = effects.flatMap(({ rows }) => rows.flatMap(({ on, numbers }) => [on, ...numbers]));
  return [...names, ...tiers.flatMap(({ fields }) => fields), ...deal, ...heroPoints, ...ofEffects, ...switches];
}
