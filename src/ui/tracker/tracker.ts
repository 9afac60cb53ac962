import { waitingInitiative } from "../../foundry/read/encounters";
import type { Snapshot } from "../../foundry/read/snapshot";
import { placesOf } from "../../rules/combat/turns";
import type { Encounter } from "../../rules/model/world";
import { knowsOf } from "../../rules/secrets";
import { armedViews, extraTurnViews, type LastingView, lastingViews, locksOn } from "../holdings/lasting";
import { mount } from "../controls/slots";
import { render } from "../controls/templates";
import { t } from "../words/text";
import { uuidOf } from "../../util/uuid";
import { drawVillainButton, villainActions } from "../holdings/villain";

function drawExtraTurns(context: Snapshot, combat: string): string {
  const turns = extraTurnViews(context, context.world.encounter(combat));
  return render("tracker/extra-turns", turns.length ? { turns, gm: context.user.gm } : undefined);
}

/** The fighters who have a badge. Finding them reads no actor but those that the table's records name. */
function findBadged(context: Snapshot, encounter: Encounter): Set<string> {
  const { table, world } = context;
  const named = [...table.lastingEffects.map(({ who }) => who), ...table.armed.flatMap(({ who, ally }) => [who, ally])];
  const affected = named.flatMap((who) => world.creature(who?.id ?? "")?.fight ?? []);
  const locked = encounter.fighters
    .filter(({ clock }) => (clock.shard ?? clock.hero) !== null)
    .map((fighter) => ({ encounter, fighter }))
    .filter((fight) => locksOn(context, fight).length);
  return new Set([...affected, ...locked].flatMap(placesOf).map(({ id }) => id));
}

/** Every row of one redraw is given the same encounter, so they share one answer. */
const badged = new WeakMap<Encounter, Set<string>>();

function effectBadges(context: Snapshot, combatant: Combatant.Implementation): LastingView[] {
  const encounter = context.world.encounter(combatant.combat?.id ?? "");
  if (!encounter) return [];
  const fighters = badged.get(encounter) ?? findBadged(context, encounter);
  badged.set(encounter, fighters);
  const creature = fighters.has(uuidOf(combatant)) && context.world.creature(combatant.actor?.uuid ?? "");
  return creature ? [...lastingViews(context, creature), ...armedViews(context, creature)] : [];
}

/** A changed initiative that waits until it costs nobody a turn. */
function initiativeBadge(context: Snapshot, combatant: Combatant.Implementation): LastingView[] {
  const initiative = waitingInitiative(combatant);
  if (initiative === undefined) return [];
  const who = context.world.creature(combatant.actor?.uuid ?? "")?.who;
  if (who && !knowsOf(context, who)) return [];
  const values = { initiative: Math.round(initiative * 100) / 100 };
  return [
    { kind: "effect", icon: "pouch", label: t("tracker.initiative", values), sentence: t("tracker.initiativeWaits") },
  ];
}

function drawBadges(context: Snapshot, combat: string, id: string): string {
  const combatant = game.combats.get(combat)?.combatants.get(id);
  const badges = combatant ? [...effectBadges(context, combatant), ...initiativeBadge(context, combatant)] : [];
  return render("tracker/badges", badges.length ? { badges } : undefined);
}

/** Shows locks, lasting effects and the GM's mark of a villain on each row of the tracker, and extra turns above it. */
export function watchTracker(): void {
  Hooks.on("renderCombatTracker", ({ viewed }, element) => {
    const combat = viewed?.id ?? "";
    mount("extra-turns", element, {
      draw: (context) => drawExtraTurns(context, combat),
      at: [[".combat-tracker", "beforebegin"]],
    });
    for (const row of element.querySelectorAll<HTMLElement>("li.combatant[data-combatant-id]")) {
      const { combatantId = "" } = row.dataset;
      mount(`combatant.${combatantId}`, row, {
        draw: (context) => drawBadges(context, combat, combatantId),
        at: [[".token-name", "beforeend"]],
      });
      if (!game.user.isGM) continue;
      mount(`villain.${combatantId}`, row, {
        draw: () => drawVillainButton(game.combats.get(combat)?.combatants.get(combatantId)?.actor),
        actions: villainActions,
        at: [
          [".token-effects", "beforebegin"],
          [".token-name", "beforeend"],
        ],
      });
    }
  });
}
