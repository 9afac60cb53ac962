/** A bare d20 system: plain rolls, no degrees of success, and no hooks of its own. */
import { getTemplate } from "../../client/helpers/handlebars";
import {
  type Action,
  type Actor,
  ActorSheet,
  ActorSheetV2,
  ChatMessage,
  type Data,
  escapeHTML,
  HandlebarsApplicationMixin,
  registerSheet,
  Roll,
  startClient,
  type V1Options,
} from "../../client/index";

const TEMPLATE = "systems/generic/sheet.hbs";

const hitPoints = (actor: Actor) =>
  (actor.system as { attributes?: { hp?: { value: number; max: number; temp: number | null } } }).attributes?.hp;

class GenericActorSheet extends HandlebarsApplicationMixin(ActorSheetV2) {
  static override DEFAULT_OPTIONS: Data = { form: { submitOnChange: true } };
  static PARTS = { sheet: { template: TEMPLATE } };
}

class GenericActorSheetV1 extends ActorSheet {
  static override get defaultOptions(): V1Options {
    return { ...super.defaultOptions, template: "systems/generic/sheet-v1.hbs" };
  }
  override async getData(): Promise<Data> {
    await getTemplate(TEMPLATE);
    return super.getData();
  }
}

function rolling(label: string, formula: string, aimed = false): Action {
  return ({ actor, token, targets }) => {
    const against = aimed && targets.length ? ` against ${targets.map(({ name }) => name).join(", ")}` : "";
    const data = { speaker: ChatMessage.getSpeaker({ actor, token }), flavor: escapeHTML(label + against) };
    return new Roll(formula, actor.getRollData()).toMessage(data);
  };
}

startClient({
  init() {
    registerSheet("Actor", "generic", GenericActorSheet, { makeDefault: true });
    registerSheet("Actor", "generic", GenericActorSheetV1);
  },
  hitPoints,
  attack: rolling("Attack", "1d20 + 5", true),
  save: rolling("Saving throw", "1d20 + @abilities.con.mod"),
  skill: rolling("Skill check", "1d20 + 3"),
  damage: rolling("Damage", "1d8 + 3", true),
  applyDamage({ actor }, amount) {
    const hp = hitPoints(actor);
    if (!hp) return undefined;
    const absorbed = Math.min(hp.temp ?? 0, Math.max(amount, 0));
    const value = Math.min(Math.max(hp.value - amount + absorbed, 0), hp.max);
    return actor.update({ "system.attributes.hp": { value, temp: (hp.temp ?? 0) - absorbed } });
  },
});
