import { ActorSheetV2, type Data, HandlebarsApplicationMixin } from "../../client/index";

/** Two parts, so that a render can replace one and leave the other. */
export class CharacterActorSheet extends HandlebarsApplicationMixin(ActorSheetV2) {
  static override DEFAULT_OPTIONS: Data = {
    classes: ["dnd5e2", "character"],
    position: { width: 640 },
    form: { submitOnChange: true },
  };
  static PARTS = {
    sidebar: { template: "systems/dnd5e/sidebar.hbs" },
    details: { template: "systems/dnd5e/details.hbs" },
  };
}

export class NPCActorSheet extends HandlebarsApplicationMixin(ActorSheetV2) {
  static override DEFAULT_OPTIONS: Data = { classes: ["dnd5e2", "npc"], form: { submitOnChange: true } };
  static PARTS = { details: { template: "systems/dnd5e/details.hbs" } };
}
