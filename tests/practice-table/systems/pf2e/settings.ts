import { type ClientDocument, game, getProperty } from "../../client/index";

const DEFAULTS = {
  metagame_showDC: false,
  metagame_showResults: true,
  metagame_showBreakdowns: false,
  metagame_secretChecks: false,
  metagame_secretDamage: false,
  metagame_tokenSetsNameVisibility: false,
  staminaVariant: false,
  "automation.actorsDeadAtZero": "npcsOnly",
};

export function registerSettings(): void {
  for (const [key, value] of Object.entries(DEFAULTS)) {
    const type = typeof value === "string" ? String : Boolean;
    game.settings.register(game.system.id, key, { scope: "world", config: false, type, default: value });
  }
}

export const setting = <K extends keyof typeof DEFAULTS>(key: K) =>
  game.settings.get(game.system.id, key) as (typeof DEFAULTS)[K];

/** `game.pf2e.settings`. */
export const settings = {
  get metagame() {
    return {
      dcs: setting("metagame_showDC"),
      results: setting("metagame_showResults"),
      breakdowns: setting("metagame_showBreakdowns"),
      secretChecks: setting("metagame_secretChecks"),
    };
  },
  get tokens() {
    return { nameVisibility: setting("metagame_tokenSetsNameVisibility") };
  },
  get variants() {
    return { stamina: setting("staminaVariant") };
  },
};

/** One of the system's flags, which are kept under `pf2e` or `sf2e`. */
export const flagOf = (document: ClientDocument, path: string): unknown =>
  getProperty(document.flags[game.system.id], path);
