import type { Patch } from "../../util/patch";
import type { Caveat, Edit, MessageData } from "../adapter";
import { MODULE_ID } from "../../util/module-id";
import { parseHtml, signed } from "../../util/text";
import { at, countAt, listAt, numberAt, stringAt, stringsAt } from "../../util/unknown";
import { adjustmentOf, OUTCOMES } from "./degree";
import { flagAt, flagPath } from "./flags";
import { unadjustedDegree } from "./read";

const RECOVERY_NOTES = ["critFailure", "failure", "success", "critSuccess"];

/** Rebuilds the "Result: Hit by +3" line from the system's own strings. Each part stays as hidden as it was. */
function writeResult(line: Element, context: unknown, plain: number, degree: number, margin: number): void {
  const scope = at(context, "dc.scope") === "attack" ? "Attack" : "Check";
  const name = (of: number): string => game.i18n.localize(`PF2E.Check.Result.Degree.${scope}.${String(OUTCOMES[of])}`);
  const moved = plain !== degree;
  const outcome = String(OUTCOMES[degree]);
  const oldDegree = line.querySelector<HTMLElement>("span:not([data-whose])");
  const oldMargin = line.querySelector<HTMLElement>("[data-whose]");
  line.innerHTML = game.i18n
    .format(`PF2E.Check.Result.${moved ? "Adjusted" : ""}Label`, {
      unadjusted: name(plain),
      adjusted: name(degree),
      offset: signed(margin),
    })
    .replace("<unadjusted>", `<span class="${moved ? "unadjusted" : outcome}">`)
    .replace("<adjusted>", `<span class="${outcome} adjusted">`)
    .replace("<offset>", '<span data-whose="opposer">')
    .replace(/<\/\w+>/g, "</span>");
  for (const { dataset, classList } of line.querySelectorAll("span")) {
    const old = dataset.whose ? oldMargin : oldDegree;
    const visibility = old ? old.dataset.visibility : "gm";
    if (visibility) dataset.visibility = visibility;
    const why = stringAt(adjustmentOf(context, plain), "label");
    if (why && classList.contains("adjusted")) dataset.tooltip = why;
  }
}

const isRecovery = (context: unknown): boolean =>
  stringsAt(context, "options").includes("check:statistic:dying-recovery");

/** Whether the card may lack a note of its new outcome. With the result hidden, the answer must not give it away. */
function lacksNotes(context: unknown, degree: number, hidden: boolean): boolean {
  const [was, now] = [String(at(context, "outcome")), String(OUTCOMES[degree])];
  const stored = listAt(context, "notes").map((note) => stringsAt(note, "outcome"));
  const known = at(context, "fateShardsNotes") as string[][] | undefined;
  // With no record, a note for one outcome suggests notes for the others.
  const noted = known ?? (stored.some(({ length }) => length) ? OUTCOMES.map((outcome) => [outcome]) : []);
  return (
    !isRecovery(context) && noted.some((outcomes) => hidden || (outcomes.includes(now) && !outcomes.includes(was)))
  );
}

/** Takes out the notes of another outcome, and returns the rest. The system never stored those of the new one. */
function keepNotes(flavor: HTMLElement, context: unknown, degree: number): unknown[] {
  const items = flavor.querySelectorAll("ul.notes > li");
  return listAt(context, "notes").flatMap((note, index) => {
    const outcomes: unknown[] = stringsAt(note, "outcome");
    const item = items[index];
    if (!outcomes.length || outcomes.includes(OUTCOMES[degree])) return [note];
    if (item && isRecovery(context)) {
      item.textContent = game.i18n.localize(`PF2E.Recovery.${String(RECOVERY_NOTES[degree])}`);
      return [{ ...(note as object), text: item.textContent, outcome: [OUTCOMES[degree]] }];
    }
    item?.remove();
    return [];
  });
}

/** Makes a check's card show an edit: its roll, result line, tags, notes and the context that other modules read. */
export function rewrite(message: MessageData, edit: Edit): { patch: Patch; caveats: Caveat[] } {
  const { data, natural, degree, bonuses } = edit;
  const context = flagAt(message, "context");
  const flavor = parseHtml(message.flavor ?? "");
  const dc = numberAt(context, "dc.value");
  const caveats: Caveat[] = [];
  const options: Record<string, unknown> = { ...data.options };
  const postRoll = [`total:${data.total}`, `total:natural:${natural}`, `roll:total:natural:${natural}`];
  // The system's own reroll leaves fixed HTML here; a plain total has core draw the roll and its buttons afresh.
  const patch: Patch = { content: String(data.total) };
  const set = (path: string, value: unknown): unknown => (patch[flagPath(path)] = value);

  // This takes the system's reroll out of the card's menu (B2).
  if (edit.rerolled) options.isReroll = set("context.isReroll", true);

  if (bonuses.length) {
    const modifiers = bonuses.map(({ label, amount }) => {
      const tag = Object.assign(document.createElement("span"), { className: "tag tag_transparent" });
      tag.textContent = `${label} ${signed(amount)}`;
      if (edit.reading.veiled) tag.dataset.visibility = "gm";
      flavor.querySelector(".tags.modifiers")?.append(tag);
      // A reroll with a mythic point builds its formula from this number.
      options.totalModifier = countAt(options, "totalModifier") + amount;
      return { slug: MODULE_ID, label, modifier: amount, type: "untyped", enabled: true };
    });
    set("modifiers", [...listAt(message, flagPath("modifiers")), ...modifiers]);
  }

  if (dc !== undefined && degree !== null) {
    const margin = data.total - dc;
    const plain = unadjustedDegree(context, data, natural, margin);
    const line = flavor.querySelector(".result.degree-of-success");
    if (line) writeResult(line, context, plain, degree, margin);
    const notes = keepNotes(flavor, context, degree);
    if (lacksNotes(context, degree, line?.getAttribute("data-visibility") === "gm")) caveats.push("notes");
    // Treat Wounds rolls its healing at once, on a card of its own. The warning must not hang on a hidden outcome.
    if (flagAt(message, "treatWoundsMacroFlag")) caveats.push("damage");
    options.degreeOfSuccess = degree;
    postRoll.push(`total:delta:${margin}`);
    set("context.notes", notes);
    set("context.outcome", OUTCOMES[degree]);
    set("context.unadjustedOutcome", OUTCOMES[plain]);
  }

  set(
    "context.contextualOptions.postRoll",
    postRoll.map((option) => `check:${option}`),
  );
  patch.rolls = message.rolls.with(0, JSON.stringify({ ...data, options }));
  patch.flavor = flavor.innerHTML;
  return { patch, caveats };
}
