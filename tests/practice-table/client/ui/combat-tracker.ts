import { type Data, escapeHTML } from "../../shared/objects";
import { MarkupApplication } from "../apps/application";
import { bindContextMenu, menuEntry } from "../apps/context-menu";
import type { Combat, Combatant } from "../documents/combat";
import { iconButton } from "../helpers/html";
import { Hooks } from "../hooks";
import { canvas, CONFIG, game } from "../state";

const combatantAt = (node: HTMLElement) =>
  game.combat?.combatants.get(node.closest<HTMLElement>("[data-combatant-id]")?.dataset.combatantId);

/** Puts every token on the scene into a combat, rolls initiative and begins. */
async function startCombat(): Promise<void> {
  const { scene } = canvas;
  const combat = game.combat ?? (await CONFIG.Combat.documentClass.create({ scene: scene?.id, active: true }));
  if (!combat || !scene) return;
  const entries = scene.tokens.map(({ id, actorId, hidden }) => ({ tokenId: id, sceneId: scene.id, actorId, hidden }));
  if (!combat.combatants.size) await combat.createEmbeddedDocuments("Combatant", entries);
  await combat.rollAll();
  await combat.startCombat();
}

async function toggleDefeated(combatant?: Combatant): Promise<void> {
  const active = !combatant?.isDefeated;
  await combatant?.update({ defeated: active });
  await combatant?.actor?.toggleStatusEffect(CONFIG.specialStatusEffects.DEFEATED, { active, overlay: true });
}

function row(combatant: Combatant): string {
  const { id, name, img, initiative, hidden, isDefeated, isOwner, parent, actor } = combatant;
  const states = [parent?.combatant === combatant && "active", hidden && "hide", isDefeated && "defeated"];
  const controls = [
    iconButton("toggleHidden", "eye-slash", "Toggle visibility", `aria-pressed="${String(hidden)}"`),
    iconButton("toggleDefeated", "skull", "Mark defeated", `aria-pressed="${String(isDefeated)}"`),
  ];
  const effects = (actor?.temporaryEffects ?? []).map(
    (effect) => `<img class="token-effect" src="${escapeHTML(effect.img ?? "")}" alt="${escapeHTML(effect.name)}">`,
  );
  const unrolled = isOwner ? iconButton("rollInitiative", "dice-d20", "Roll initiative") : "";
  return `<li class="combatant ${states.filter(Boolean).join(" ")}" data-combatant-id="${id}">
    <img class="token-image" src="${escapeHTML(img ?? "")}" alt="">
    <div class="token-name"><strong class="name">${escapeHTML(name)}</strong>
      <div class="combatant-controls">${game.user.isGM ? controls.join("") : ""}<div class="token-effects">${effects.join("")}</div></div></div>
    <div class="token-initiative">${initiative === null ? unrolled : `<span>${String(Math.round(initiative * 100) / 100)}</span>`}</div></li>`;
}

function footer(combat: Combat | null): string {
  const button = (action: string, label: string) => `<button type="button" data-action="${action}">${label}</button>`;
  if (!game.user.isGM) return combat?.started && combat.combatant?.isOwner ? button("nextTurn", "End turn") : "";
  if (!combat?.started) return button("startCombat", "Start combat");
  const end = iconButton("endCombat", "flag-checkered", "End combat");
  return iconButton("previousTurn", "backward-step", "Previous turn") + button("nextTurn", "Next turn") + end;
}

export class CombatTracker extends MarkupApplication {
  static override DEFAULT_OPTIONS: Data = {
    id: "combat",
    tag: "section",
    classes: ["panel", "combat-sidebar"],
    window: { frame: false },
    actions: {
      startCombat,
      nextTurn: () => game.combat?.nextTurn(),
      previousTurn: () => game.combat?.previousTurn(),
      endCombat: () => game.combat?.endCombat(),
      rollInitiative: (_: Event, node: HTMLElement) => game.combat?.rollInitiative(combatantAt(node)?.id ?? []),
      toggleHidden: (_: Event, node: HTMLElement) => combatantAt(node)?.update({ hidden: !combatantAt(node)?.hidden }),
      toggleDefeated: (_: Event, node: HTMLElement) => toggleDefeated(combatantAt(node)),
    },
  };

  get viewed(): Combat | null {
    return game.combat;
  }
  override _prepareContext(): Data {
    return { combat: this.viewed, user: game.user };
  }
  override _renderHTML(): string {
    const combat = this.viewed;
    const title = combat ? (combat.started ? `Round ${String(combat.round)}` : "Not started") : "No encounter";
    const rows = combat?.turns.filter((combatant) => combatant.visible).map(row) ?? [];
    return `<header class="combat-tracker-header"><h2 class="encounter-title">${title}</h2></header>
      <ol class="combat-tracker plain">${rows.join("")}</ol><div class="combat-controls">${footer(combat)}</div>`;
  }
  override _onFirstRender(): void {
    const { isGM } = game.user;
    const rowEntries = [
      menuEntry("Clear Initiative", "rotate-left", isGM, (li) => combatantAt(li)?.update({ initiative: null })),
      menuEntry("Remove Participant", "trash", isGM, (li) => combatantAt(li)?.delete()),
    ];
    const encounterEntries = [
      menuEntry(
        "Delete Encounter",
        "trash",
        () => isGM && this.viewed,
        () => this.viewed?.delete(),
      ),
    ];
    Hooks.callAll("getCombatTrackerContextOptions", this, rowEntries);
    Hooks.callAll("getCombatContextOptions", this, encounterEntries);
    bindContextMenu(this.element, ".combatant", rowEntries);
    bindContextMenu(this.element, ".combat-tracker-header", encounterEntries);
  }
}
