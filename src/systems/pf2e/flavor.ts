/** Changes to the HTML above a check's roll. Whatever the system hid from players stays hidden. */
import { signed } from "../../util/text";
import type { Edit } from "../adapter";
import type { Note } from "./data";
import { degreeLabel, outcomeAt, type CheckResult } from "./degree";

/** The system's string for the line, with its made-up tags turned into the spans that the system makes of them. */
function resultHtml({ plain, degree }: CheckResult, margin: number, scope?: string): string {
  const adjusted = plain !== degree;
  const words = { unadjusted: degreeLabel(plain, scope), adjusted: degreeLabel(degree, scope), offset: signed(margin) };
  return game.i18n
    .format(adjusted ? "PF2E.Check.Result.AdjustedLabel" : "PF2E.Check.Result.Label", words)
    .replace("<unadjusted>", `<span class="${adjusted ? "unadjusted" : outcomeAt(degree)}">`)
    .replace("<adjusted>", `<span class="${outcomeAt(degree)} adjusted">`)
    .replace("<offset>", '<span data-whose="opposer">')
    .replace(/<\/\w+>/g, "</span>");
}

/** Rebuilds the line "Result: Hit by +3". */
export function writeResult(flavor: HTMLElement, result: CheckResult, margin: number, scope?: string): void {
  const line = flavor.querySelector(".result.degree-of-success");
  if (!line) return;
  const oldDegree = line.querySelector<HTMLElement>("span:not([data-whose])");
  const oldMargin = line.querySelector<HTMLElement>("[data-whose]");
  line.innerHTML = resultHtml(result, margin, scope);
  for (const { dataset, classList } of line.querySelectorAll("span")) {
    const old = dataset.whose ? oldMargin : oldDegree;
    const visibility = old ? old.dataset.visibility : "gm";
    if (visibility) dataset.visibility = visibility;
    if (result.reason && classList.contains("adjusted")) dataset.tooltip = result.reason;
  }
}

function noteItem(page: Document, { title, text, visibility }: Note): HTMLElement {
  const item = Object.assign(page.createElement("li"), { className: "roll-note" });
  // Notes are HTML to the system too, and come from the same author as the rest of the card.
  item.innerHTML = (title ? `<strong>${game.i18n.localize(title)}</strong> ` : "") + game.i18n.localize(text);
  if (visibility) item.dataset.visibility = visibility;
  return item;
}

/** Replaces the list of notes. */
export function writeNotes(flavor: HTMLElement, notes: Note[]): void {
  const page = flavor.ownerDocument;
  const list = flavor.querySelector("ul.notes") ?? flavor.appendChild(page.createElement("ul"));
  list.className = "notes";
  list.replaceChildren(...notes.map((note) => noteItem(page, note)));
  if (!notes.length) list.remove();
}

/** Adds a tag for each bonus that was bought. */
export function addBonusTags(flavor: HTMLElement, { bonuses, reading }: Edit): void {
  for (const { label, amount } of bonuses) {
    const tag = Object.assign(flavor.ownerDocument.createElement("span"), { className: "tag tag_transparent" });
    tag.textContent = `${label} ${signed(amount)}`;
    if (reading.veiled) tag.dataset.visibility = "gm";
    flavor.querySelector(".tags.modifiers")?.append(tag);
  }
}
