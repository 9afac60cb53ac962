import type { Message } from "../../foundry/read/messages";
import { rawFlag } from "../../foundry/documents";
import { inUse } from "../../foundry/settings";
import type { Snapshot } from "../../foundry/read/snapshot";
import { EFFECTS } from "../../rules/effects";
import { eventsOf } from "../../rules/hero/hero";
import { entryKey, standing } from "../../rules/ledger/history";
import { handOf, pouchOf } from "../../rules/pouch/pouch";
import { isOn } from "../../rules/use/offer";
import { type Entry } from "../../rules/ledger/entry";
import { GM } from "../../rules/records";
import { outcomeOf } from "../../rules/use/outcome";
import { TIERS } from "../../rules/pouch/shards";
import { controls, sees } from "../../rules/sides";
import { isUndoable } from "../../rules/ledger/undo-chain";
import { isDrawing } from "../moments/draw";
import { followUpTotal, lineView } from "../render/ledger-line";
import type { FormState } from "../render/form-state";
import { gemsOf, t } from "../render/text";

/** The shards that the GM may trade a Miraculous one for (S8). */
export const swapsOf = ({ table, user, settings }: Snapshot): object[] =>
  user.gm && settings.shards && handOf(table, GM).miraculous && !isDrawing(GM)
    ? gemsOf({ ...pouchOf(table), [TIERS[3]]: 0 })
    : [];

/** Why an entry was undone, where nobody asked for that. */
const whyUndone = ({ history }: Snapshot, { id }: Entry): string[] =>
  history.touching(entryKey(id)).some(({ mode }) => mode === "rollDeleted") ? [t("damage.rollDeleted")] : [];

/** All that can still change about an entry, and what this user can do about it. */
function noteOf(context: Snapshot, entry: Entry, own: boolean, form: FormState): object {
  const { history, world, user } = context;
  const { id, type, effect } = entry;
  const line = lineView(context, entry);
  const later = standing(history, entryKey(id)).filter((e) => e.type === "judge" || e.type === "outOfRange");
  const creature = world.creature(entry.who?.id ?? "");
  const current = isUndoable(context, entry);
  const gm = user.gm && current;
  const injury =
    effect === "cheatDeath" && creature && eventsOf(creature).find((e) => e.type === "injury" && e.id === id);
  return {
    line,
    own,
    story: type === "use" && line.text,
    later: line.undone ? whyUndone(context, entry) : later.slice(-1).map((e) => lineView(context, e).title),
    undo: gm,
    narrate: type === "use" && current && controls(context, creature),
    narrating: form.get(`narrating.${id}`),
    judge: gm && entry.retry && later.at(-1)?.mode !== "success",
    outOfRange: gm && entry.mode === "interrupt" && !later.length,
    injury: injury && { ...injury, actor: creature.home.id },
    swaps: gm && type !== "use" ? swapsOf(context) : [],
  };
}

/** What a changed roll now comes to, and what could not follow it. */
function resultsOf(context: Snapshot, message: Message, entries: Entry[]): string[] {
  const { world, user } = context;
  const { card, caveats } = world.open(message);
  const changed = entries.filter((entry) => entry.writes.some(({ type }) => type === "roll"));
  return [...new Set(changed.map(({ index }) => index ?? 0))].flatMap((index) => {
    const roll = world.roll(message.id ?? "", index);
    const { label } = card.d20s[index] ?? {};
    if (!roll) return [];
    const outcome = roll.shift && (roll.shown || user.gm) ? outcomeOf(roll) : null;
    const own = caveats.filter((item) => item.index === index).map(({ caveat }) => caveat);
    const said = [...new Set(own)].map((caveat) => t(`caveat.${caveat}`));
    const total = changed.map((entry) => entry.index === index && followUpTotal(context, entry)).find(Boolean);
    if (total) said.unshift(total);
    if (outcome !== null) said.unshift(t("line.outcome", { outcome: t(`outcome.${outcome}`) }));
    return said.map((text) => (label && card.d20s.length > 1 ? `${label}: ${text}` : text));
  });
}

/** The notes under a message: its own entry if it is one of the module's cards, or the uses on its rolls. */
export function notesOf(context: Snapshot, message: Message, form: FormState): { notes: object[]; results: string[] } {
  const { history, user } = context;
  const id = message.id ?? "";
  const own = rawFlag(message, "entry") ? history.get(id) : undefined;
  const entries = (own ? [own] : standing(history, id, "use")).filter(
    (entry) => sees(user.id, entry) && (entry.effect ? isOn(context, entry.effect) : inUse()),
  );
  const label = (entry: Entry): string | undefined => {
    const { d20s } = context.world.open(message).card;
    return d20s.length > 1 && entry.effect && EFFECTS[entry.effect].on !== "damage"
      ? d20s[entry.index ?? 0]?.label
      : undefined;
  };
  return {
    notes: entries.map((entry) => ({ ...noteOf(context, entry, !!own, form), label: label(entry) })),
    results: own ? [] : resultsOf(context, message, entries),
  };
}
