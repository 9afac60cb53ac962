/** The system stores finished HTML beside the roll data, so both are changed. */
import { SUCCESS } from "../../rules/model/degrees";
import { parseHtml, signed } from "../../util/text";
import { at, countAt, listAt } from "../../util/unknown";
import type { Adapter, Caveat, Edit, MessageData } from "../adapter";
import { d20Of, naturalOf } from "../d20/roll-data";
import { rollsPatch } from "../common/rolls-patch";
import { ATTACKS } from "./data";
import { canThreaten } from "./follow";
import { inlineRoll, packed } from "./inline-roll";
import { type AttackReading, isAttackReading, threatensCritical } from "./read";

type Rewritten = ReturnType<Adapter["rewrite"]>;

function setText(root: Element, selector: string, text: string | number): void {
  const element = root.querySelector(selector);
  if (element) element.textContent = String(text);
}

const setLabel = (card: Element, succeeded: boolean): void =>
  setText(card, ".difficulty-class label", game.i18n.localize(succeeded ? "PF1.Success" : "PF1.Failure"));

/**
 * The system labels a save by its total alone, and colours it both ways where a natural 1 or 20 says otherwise. By the rules
 * the die decides, so the card is drawn to say what the module acts on.
 */
export function drawNaturalSave(message: ChatMessage.Implementation, card: HTMLElement): void {
  const line = at(message, "system.subject.save") ? card.querySelector(".dice-total.success.failure") : null;
  if (!line) return;
  const succeeded = line.classList.contains("natural-20");
  line.classList.remove(succeeded ? "failure" : "success");
  setLabel(card, succeeded);
}

/** The classes that colour a total. */
function colour({ classList }: Element, { natural, degree }: Edit): void {
  classList.toggle("natural-20", natural === 20);
  classList.toggle("natural-1", natural === 1);
  classList.toggle("success", degree === null ? natural === 20 : degree >= SUCCESS);
  classList.toggle("failure", degree === null ? natural === 1 : degree < SUCCESS);
}

/** Brings the breakdown under a check up to date. Its first part is the d20. */
function redrawBreakdown(card: HTMLElement, { data, natural, bonuses }: Edit): void {
  const part = card.querySelector(".tooltip-part");
  const d20 = d20Of(data);
  if (!part || !d20) return;
  for (const { label, amount } of bonuses) {
    const added = part.cloneNode(true) as Element;
    added.querySelector(".dice-rolls")?.remove();
    setText(added, ".part-formula", "");
    setText(added, ".part-flavor", label);
    setText(added, ".part-total", signed(amount));
    part.parentElement?.append(added);
  }
  setText(part, ".part-formula", data.formula.replace(/[ [].*/, ""));
  setText(part, ".part-total", natural);
  part.querySelector(".dice-rolls")?.replaceChildren(
    ...d20.results.map(({ result, active }) =>
      Object.assign(document.createElement("li"), {
        className: `roll die d20${active ? "" : " discarded"}`,
        textContent: String(result),
      }),
    ),
  );
}

/** Changes the line "12 +4 ⇒ 16". */
function redrawTotal(line: HTMLElement, edit: Edit): void {
  const { natural, data } = edit;
  const bonus = data.total - natural;
  colour(line, edit);
  if (natural < 20) line.classList.remove("critical-threat");
  Object.assign(line.dataset, { natural, bonus, total: data.total });
  setText(line, ".natural", natural);
  // The system leaves an initiative tiebreaker out of the bonus it prints.
  setText(line, ".bonus", signed(Math.trunc(bonus)));
  setText(line, ".total", data.total);
}

function rewriteCheck(message: MessageData, edit: Edit): Rewritten {
  const { data, degree } = edit;
  const patch = rollsPatch(message, 0, edit);
  if (at(data, "options.confirms.veiled")) return { patch: { ...patch, content: inlineRoll(data) } };
  const card = parseHtml(message.content);
  if (!card.children.length) return { patch };
  const line = card.querySelector<HTMLElement>(".dice-total:has(.total)");
  if (!line) return {};
  redrawTotal(line, edit);
  redrawBreakdown(card, edit);
  if (degree !== null) setLabel(card, degree >= SUCCESS);
  return { patch: { ...patch, content: card.innerHTML } };
}

/** Strikes out the critical column of an attack that no longer threatens, and takes away its damage buttons. */
function strikeCritical(block: Element): void {
  for (const button of block.querySelectorAll('[data-action="applyDamage"][data-type="critical"]')) button.remove();
  for (const cell of block.querySelectorAll('td.critical a, .crit-confirm, [data-damage-type="critical"]')) {
    cell.setAttribute("style", "text-decoration:line-through;opacity:.6");
  }
}

/** Shows a threat that has come or gone, and says what the card cannot show. */
function redrawThreat(message: MessageData, block: Element, edit: Edit): Caveat[] {
  const hasCriticalColumn = !!block.querySelector("td.critical");
  if (threatensCritical(edit)) return !hasCriticalColumn && canThreaten(message._id) ? ["threat"] : [];
  if (!hasCriticalColumn) return [];
  strikeCritical(block);
  return ["threatLost"];
}

function misfireCaveats({ data, natural, reading }: Edit): Caveat[] {
  const misfires = (face: number): boolean => face <= countAt(data, "options.misfire");
  return misfires(natural) === misfires(naturalOf(reading.data) ?? natural) ? [] : ["misfire"];
}

function rewriteAttack(message: MessageData, edit: Edit, { row, key }: AttackReading): Rewritten {
  const { data } = edit;
  const isAttack = key === "attack";
  const card = parseHtml(message.content);
  const block = card.querySelector(`.chat-attack[data-index="${row}"]`);
  const anchor = block?.querySelector<HTMLElement>(`tr.attack td.${isAttack ? "normal" : "critical"} a.inline-roll`);
  if (!block || !anchor) return {};
  colour(anchor, edit);
  if (isAttack) anchor.classList.toggle("critical-threat", threatensCritical(edit));
  anchor.dataset.tooltipText = data.formula;
  anchor.dataset.roll = packed(data);
  anchor.replaceChildren(...anchor.children, String(data.total));
  const caveats = isAttack ? [...redrawThreat(message, block, edit), ...misfireCaveats(edit)] : [];
  const attacks = listAt(message, ATTACKS);
  const entry = { ...(attacks[row] as object), [key]: data };
  return { patch: { content: card.innerHTML, [ATTACKS]: attacks.with(row, entry) }, caveats };
}

export const rewrite = (message: MessageData, edit: Edit): Rewritten =>
  isAttackReading(edit.reading) ? rewriteAttack(message, edit, edit.reading) : rewriteCheck(message, edit);
