import type { Adapter, Caveat, Edit, MessageData } from "../adapter";
import { d20Of, twiceOf, type RollData } from "../d20/roll-data";
import { rollsPatch } from "../d20/rolls-patch";
import { setting } from "../common/settings";
import { at, numberAt } from "../../util/unknown";
import { deathCaveats } from "./death";
import { NOTES, type TestReading } from "./read";

/**
 * Makes the system's own tests of a roll come out as `degree`, by moving thresholds that no card prints. Adding to the
 * total would give the DC away.
 */
function forceDegree(data: RollData, degree: number, attack: boolean): void {
  const success = degree > 1;
  const die = d20Of(data)?.die;
  data.options = {
    ...data.options,
    target: success ? data.total : data.total + 1,
    fateShards: { ...(at(data, NOTES) as object), degree },
  };
  if (!die) return;
  die.options = { ...die.options };
  if (attack || !success) die.options.criticalSuccess = degree > 2 ? 1 : 21;
  if (success) die.options.criticalFailure = 0;
}

export function rewrite(message: MessageData, edit: Edit): ReturnType<Adapter["rewrite"]> {
  const reading = edit.reading as TestReading;
  const caveats: Caveat[] = at(message, "flags.midi-qol") ? ["automation"] : [];
  // The system draws its cards from `rolls`. One with stored markup is another module's, and would keep the old number.
  if (/<\w/.test(message.content)) return { caveats };
  const data = structuredClone(edit.data);
  if (twiceOf(data) !== twiceOf(reading.data)) data.options = { ...data.options, advantageMode: twiceOf(data) };
  if (edit.shift && edit.degree !== null) forceDegree(data, edit.degree, reading.kind === "attack");
  const patch = rollsPatch(message, reading.position, { ...edit, data });
  const resisted = "flags.dnd5e.roll.forceSuccess";
  if (edit.degree === 1 && at(message, resisted)) patch[resisted] = false;
  return { patch, caveats: [...caveats, ...deathCaveats(edit)] };
}

/** Finishes a shifted attack's card: its list of targets goes by each AC, and its critical is shown to everyone. */
export function drawShift(message: ChatMessage.Implementation, card: HTMLElement): void {
  const degree = numberAt(message, `rolls.0.${NOTES}.degree`);
  if (!degree || at(message, "flags.dnd5e.roll.type") !== "attack") return;
  const miss = degree < 2;
  for (const row of card.querySelectorAll<HTMLElement>(".targets-tray .target")) {
    row.className = `target ${miss ? "miss" : "hit"}`;
    row.dataset.miss = String(miss);
    row.querySelector("i")?.setAttribute("class", `fas fa-${miss ? "times" : "check"}`);
  }
  // Whether a shift made a critical says whether the attack had hit.
  if (!game.user.isGM && setting("attackRollVisibility") === "none") {
    card.querySelector(".dice-total")?.classList.remove("critical", "fumble");
    card.querySelector(".dice-total .icons")?.remove();
  }
}
