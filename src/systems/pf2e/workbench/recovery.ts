/**
 * PF2e Workbench can apply a recovery check as soon as it is drawn, and then deletes its card. That would leave nothing
 * to reroll, so the card is kept, and Dying follows if its outcome changes.
 */
import { type LifeState, lifeWrites, type Write } from "../../../rules/model/writes";
import { parseHtml } from "../../../util/text";
import { at, countAt, isSetAt } from "../../../util/unknown";
import type { Edit } from "../../adapter";
import { settingOf } from "../../common/settings";
import { contextOf, creatureOf } from "../data";
import { systemFlag, ownFlag } from "../flags";
import { writeNotes } from "../flavor";
import { isDown, vitals } from "../vitals";

type Message = ChatMessage.Implementation;

const RECOVERY = ownFlag("recovery");

/** The character as they were when the check was rolled, and whether Workbench has applied it. */
interface Recovery {
  dying: number;
  wounded: number;
  applied: boolean;
}

/** What each degree does to Dying. */
const CHANGES = [2, 1, -1, -2];

function recoveryOf(message: unknown): Recovery | undefined {
  const noted = at(message, RECOVERY);
  return noted
    ? { dying: countAt(noted, "dying"), wounded: countAt(noted, "wounded"), applied: isSetAt(noted, "applied") }
    : undefined;
}

export const isAppliedByWorkbench = (message: unknown): boolean => !!recoveryOf(message)?.applied;

function noteRecovery(message: Message): void {
  const actor = message.speakerActor;
  const isRecovery = contextOf(message).options.includes("check:statistic:dying-recovery");
  if (!actor || !isRecovery || !settingOf("xdy-pf2e-workbench", "handleDyingRecoveryRoll")) return;
  const { dying, wounded } = creatureOf(actor).system.attributes;
  message.updateSource({ [RECOVERY]: { dying: dying.value, wounded: wounded.value } });
}

/** Workbench knows a recovery check by the text of its note. Without that, it can never apply this one again. */
async function markApplied(message: Message): Promise<void> {
  const flavor = parseHtml(message._source.flavor);
  writeNotes(flavor, []);
  await message.update({
    flavor: flavor.innerHTML,
    [systemFlag("context.notes")]: [],
    [ownFlag("recovery.applied")]: true,
  });
}

export function keepRecoveryChecks(): void {
  // Workbench and the system's own reroll both delete a card without redrawing the log. A user's deletion redraws it.
  let systemIsRerolling = false;
  Hooks.on("pf2e.reroll", ({ options }) => void (systemIsRerolling = at(options, "type") === "flat-check"));
  Hooks.on("createChatMessage", () => void (systemIsRerolling = false));
  Hooks.on("preCreateChatMessage", noteRecovery);
  Hooks.on("preDeleteChatMessage", (message, options) => {
    if (at(options, "render") !== false || systemIsRerolling || !recoveryOf(message)) return true;
    void markApplied(message);
    return false;
  });
}

/** The character's conditions after a recovery check of this degree. */
function stateAfter({ dying, wounded }: Recovery, degree: number, deadAt: number): LifeState {
  const left = Math.max(0, Math.min(deadAt, dying + (CHANGES[degree] ?? 0)));
  return {
    dying: left,
    wounded: left ? wounded : wounded + 1,
    unconscious: Number(!left),
    dead: Number(left >= deadAt),
  };
}

/** Puts Dying where the new outcome leaves it, unless something else has changed it since. */
export function followRecovery(message: Message, before: Edit, after: Edit): Write[] {
  const recovery = recoveryOf(message);
  const actor = message.speakerActor;
  if (!recovery?.applied || !actor) return [];
  if (before.degree === null || after.degree === null) return [];
  const deadAt = creatureOf(actor).system.attributes.dying.max;
  const { now } = vitals(actor).states;
  const isAsLeft = isDown(actor) && now.dying === stateAfter(recovery, before.degree, deadAt).dying;
  if (!isAsLeft || before.degree === after.degree) return [];
  const goal = stateAfter(recovery, after.degree, deadAt);
  // The tracker's mark of defeat goes with Dead.
  return lifeWrites(actor.uuid, { ...now, defeated: now.dead ?? 0 }, { ...goal, defeated: goal.dead ?? 0 });
}
