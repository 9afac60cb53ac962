import type { Adapter, Caveat, Edit, MessageData } from "../adapter";
import { d20Of, naturalOf } from "../d20/roll-data";
import { parseHtml, signed } from "../../util/text";
import { rollsPatch } from "../d20/rolls-patch";
import { countAt, listAt } from "../../util/unknown";
import { canThreaten, inlineRoll, packed } from "./follow";
import { ATTACKS, type AttackReading, threatens } from "./read";

type Rewritten = ReturnType<Adapter["rewrite"]>;

function setText(root: Element, selector: string, text: string | number): void {
  const element = root.querySelector(selector);
  if (element) element.textContent = String(text);
}

/** The classes that colour a total. */
function colour({ classList }: Element, { natural, degree }: Edit): void {
  classList.toggle("natural-20", natural === 20);
  classList.toggle("natural-1", natural === 1);
  classList.toggle("success", degree === null ? natural === 20 : degree > 1);
  classList.toggle("failure", degree === null ? natural === 1 : degree < 2);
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

function rewriteCheck(message: MessageData, edit: Edit): Rewritten {
  const { natural, data, degree } = edit;
  const patch = rollsPatch(message, 0, edit);
  if (edit.reading.veiled) return { patch: { ...patch, content: inlineRoll(data) } };
  const card = parseHtml(message.content);
  if (!card.children.length) return { patch };
  const total = card.querySelector<HTMLElement>(".dice-total:has(.total)");
  if (!total) return {};
  const passed = total.classList.contains("success");
  const bonus = data.total - natural;
  colour(total, edit);
  if (natural < 20) total.classList.remove("critical-threat");
  Object.assign(total.dataset, { natural, bonus, total: data.total });
  setText(total, ".natural", natural);
  // The system leaves an initiative tiebreaker out of the bonus it prints.
  setText(total, ".bonus", signed(Math.trunc(bonus)));
  setText(total, ".total", data.total);
  // The language keys of the system's "Success" and "Failure" are not published, so a changed outcome gets a sign.
  if (degree !== null && passed !== degree > 1) setText(card, ".difficulty-class label", passed ? "✗" : "✓");
  redrawBreakdown(card, edit);
  return { patch: { ...patch, content: card.innerHTML } };
}

function rewriteAttack(message: MessageData, edit: Edit): Rewritten {
  const { data, natural } = edit;
  const { row, key, data: original } = edit.reading as AttackReading;
  const card = parseHtml(message.content);
  const block = card.querySelector(`.chat-attack[data-index="${row}"]`);
  const anchor = block?.querySelector<HTMLElement>(
    `tr.attack td.${key === "attack" ? "normal" : "critical"} a.inline-roll`,
  );
  if (!block || !anchor) return {};
  colour(anchor, edit);
  anchor.dataset.tooltipText = data.formula;
  anchor.dataset.roll = packed(data);
  anchor.replaceChildren(...anchor.children, String(data.total));

  const caveats: Caveat[] = [];
  if (key === "attack") {
    const threat = threatens(edit);
    const rolled = block.querySelector("td.critical");
    anchor.classList.toggle("critical-threat", threat);
    if (threat && !rolled && canThreaten(message._id)) caveats.push("threat");
    if (!threat && rolled) {
      caveats.push("threatLost");
      for (const button of block.querySelectorAll('[data-action="applyDamage"][data-type="critical"]')) button.remove();
      for (const cell of block.querySelectorAll('td.critical a, .crit-confirm, [data-damage-type="critical"]')) {
        cell.setAttribute("style", "text-decoration:line-through;opacity:.6");
      }
    }
    const misfire = countAt(data, "options.misfire");
    if (natural <= misfire !== (naturalOf(original) ?? natural) <= misfire) caveats.push("misfire");
  }
  const attacks = listAt(message, ATTACKS).map((entry, i) =>
    i === row ? { ...(entry as object), [key]: data } : entry,
  );
  return { patch: { content: card.innerHTML, [ATTACKS]: attacks }, caveats };
}

/** pf1 stores finished HTML beside the roll data, so both are changed. */
export const rewrite = (message: MessageData, edit: Edit): Rewritten =>
  ("row" in edit.reading ? rewriteAttack : rewriteCheck)(message, edit);
