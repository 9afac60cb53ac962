import { ActorSheet, type Data, game, Hooks, track, type V1Options } from "../../client/index";
import type { ActorPF2e } from "./actor";
import { CONDITIONS, capitalised } from "./item";
import { signed } from "./modifiers";
import type { Statistic } from "./statistic";

/** Ends in a hook, as the system's rest does. */
export async function restForTheNight(actor: ActorPF2e): Promise<void> {
  const { attributes, abilities } = actor.system;
  const healed = Math.max(abilities?.con.mod ?? 0, 1) * actor.level;
  await actor.update({ "system.attributes.hp.value": attributes.hp.value + healed });
  Hooks.callAll("pf2e.restForTheNight", actor);
}

const rows = (statistics: Statistic[]): Data[] =>
  statistics.map(({ slug, label, mod }) => ({ slug, label, mod: signed(mod) }));

/** The system's sheets are still ApplicationV1: one form, with a narrow sidebar. */
export class ActorSheetPF2e extends ActorSheet {
  static override get defaultOptions(): V1Options {
    const template = `systems/${game.system.id}/sheet.hbs`;
    return { ...super.defaultOptions, classes: ["sheet", "actor", "pf2e"], width: 640, height: 620, template };
  }

  declare readonly object: ActorPF2e;

  override get actor(): ActorPF2e {
    return this.object;
  }

  override async getData(): Promise<Data> {
    const { name, img, system, saves, skills, perception, conditions } = this.actor;
    return {
      ...(await super.getData()),
      ...{ name, img, system, saves: rows(Object.values(saves)), skills: rows([perception, ...Object.values(skills)]) },
      strikes: rows(system.actions.map(({ statistic }) => statistic)),
      conditions: Object.keys(CONDITIONS).map((slug) => {
        const held = conditions.find((condition) => condition.slug === slug);
        return { slug, label: held?.name ?? capitalised(slug), held: Boolean(held) };
      }),
    };
  }

  override activateListeners(html: JQuery): void {
    super.activateListeners(html);
    const { actor } = this;
    const on = (event: string, key: string, act: (value: string) => Promise<unknown> | undefined): void => {
      html.on(event, `[data-${key}]`, (fired) => {
        fired.preventDefault();
        void track(Promise.resolve(act((fired.currentTarget as HTMLElement).dataset[key] ?? "")));
      });
    };
    const statistics = [actor.perception, ...Object.values(actor.saves), ...Object.values(actor.skills)];
    on("click", "statistic", (slug) => statistics.find((statistic) => statistic.slug === slug)?.roll());
    on("click", "strike", (index) => actor.system.actions[Number(index)]?.roll());
    on("click", "condition", (slug) => actor.increaseCondition(slug));
    on("contextmenu", "condition", (slug) => actor.decreaseCondition(slug));
    on("click", "rest", () => restForTheNight(actor));
  }
}

export class CharacterSheetPF2e extends ActorSheetPF2e {}
export class NPCSheetPF2e extends ActorSheetPF2e {}
