import { Combat, Combatant, game, Hooks, isV14 } from "../../client/index";
import type { ActorPF2e } from "./actor";
import { modeKey } from "./check";

export class CombatantPF2e extends Combatant {
  /** Dead is toggled, whichever way the mark of defeat has gone. */
  async toggleDefeated({ to = !this.isDefeated } = {}): Promise<void> {
    if (to === this.isDefeated) return;
    await this.update({ defeated: to });
    await this.actor?.toggleStatusEffect("dead", { overlay: true });
  }
}

export class EncounterPF2e extends Combat {
  /** Initiative is a check like any other, and its card is posted before the tracker has the number. */
  override async rollInitiative(ids: string | string[]): Promise<this> {
    for (const id of [ids].flat()) {
      const combatant = this.combatants.get(id);
      const mode = combatant?.hidden ? { [modeKey()]: isV14() ? "gm" : "gmroll" } : {};
      if (combatant?.isOwner)
        await (combatant.actor as ActorPF2e | null)?.initiative.roll({ skipDialog: true, ...mode });
    }
    return this;
  }

  override _onStartTurn(...[combatant]: [combatant: Combatant, context: unknown]): unknown {
    return Hooks.callAll("pf2e.startTurn", combatant, this, game.user.id);
  }
  override _onEndTurn(...[combatant]: [combatant: Combatant, context: unknown]): unknown {
    return Hooks.callAll("pf2e.endTurn", combatant, this, game.user.id);
  }
}
