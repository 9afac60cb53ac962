import { api } from "../../api";
import type { Snapshot } from "../../foundry/read/snapshot";
import { controls } from "../../rules/sides";
import { extraTurns } from "../../rules/combat/turns";
import { onHook } from "../../util/hooks";
import { lastingOf } from "../hand/holdings";
import { mount } from "../render/slots";
import { render } from "../render/templates";
import { shownName, t } from "../render/text";

/** The extra turns under way. Only the innermost can be ended (S35). */
function drawExtraTurns(context: Snapshot, combat: string): string {
  const { table, world, settings } = context;
  const encounter = settings.shards ? world.encounter(combat) : undefined;
  const turns = (encounter ? extraTurns(table, encounter) : []).toReversed().map(({ id, who, interrupts }, i) => ({
    id,
    waiting: i > 0,
    title: t("tracker.extraTurn", { who: shownName(context, who) }),
    detail: interrupts && t("line.interrupts", { who: shownName(context, interrupts) }),
    end: !i && controls(context, world.creature(who.id)),
  }));
  return render("tracker/extra-turns", turns.length ? { turns } : undefined);
}

function drawBadges(context: Snapshot, actor: string, fighter: string): string {
  const creature = context.world.creature(actor);
  const lasting = creature && (creature.fight?.fighter.id ?? fighter) === fighter ? lastingOf(context, creature) : [];
  return render("tracker/badges", lasting.length ? { lasting } : undefined);
}

/** Shows locks and lasting effects on each row of the tracker, and extra turns above it. */
export function watchTracker(): void {
  onHook("renderCombatTracker", ({ viewed }: { viewed?: Combat.Implementation | null }, element: HTMLElement) => {
    const id = viewed?.id ?? "";
    mount("turns", element, {
      draw: (context) => drawExtraTurns(context, id),
      actions: { endTurn: ({ data }) => api.endTurn(data.id ?? "") },
      at: [[".combat-tracker", "beforebegin"]],
    });
    for (const row of element.querySelectorAll<HTMLElement>("li.combatant[data-combatant-id]")) {
      const { actor, uuid = "" } = viewed?.combatants.get(row.dataset.combatantId ?? "") ?? {};
      const who = actor?.uuid;
      if (who)
        mount(uuid, row, { draw: (context) => drawBadges(context, who, uuid), at: [[".token-name", "beforeend"]] });
    }
  });
}
