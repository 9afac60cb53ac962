import { type Data, escapeHTML } from "../../shared/objects";
import { MarkupApplication } from "../apps/application";
import type { FormDataExtended } from "../apps/form-data";
import type { MenuConfig, SettingConfig } from "../helpers/settings";
import { game } from "../state";

const text = (key = "") => escapeHTML(game.i18n.localize(key));
const hint = (key?: string) => (key ? `<p class="hint">${text(key)}</p>` : "");

function control(id: string, { namespace, key, type, choices, range }: SettingConfig): string {
  const value = game.settings.get(namespace, key);
  const names = `id="settings-config-${id}" name="${id}"`;
  if (type === Boolean) return `<input type="checkbox" ${names} ${value ? "checked" : ""}>`;
  if (choices) {
    const options = Object.entries(choices).map(
      ([choice, label]) =>
        `<option value="${choice}" ${choice === String(value) ? "selected" : ""}>${text(label)}</option>`,
    );
    return `<select ${names}>${options.join("")}</select>`;
  }
  const limits = Object.entries({ step: "any", ...range }).map(([name, limit]) => `${name}="${String(limit)}"`);
  const kind = type === Number ? `type="number" ${limits.join(" ")}` : 'type="text"';
  return `<input ${kind} ${names} value="${escapeHTML(String(value))}">`;
}

const settingRow = ([id, config]: [string, SettingConfig]) => `<div class="form-group">
  <label for="settings-config-${id}">${text(config.name)}</label>
  <div class="form-fields">${control(id, config)}</div>${hint(config.hint)}</div>`;

const menuRow = ([id, menu]: [string, MenuConfig]) => `<div class="form-group"><label>${text(menu.name)}</label>
  <div class="form-fields"><button type="button" data-action="openSubmenu" data-key="${id}">
  <i class="${menu.icon ?? ""}" inert aria-hidden="true"></i><span>${text(menu.label)}</span></button></div>${hint(menu.hint)}</div>`;

async function save(_event: Event, _form: HTMLFormElement, { object }: FormDataExtended): Promise<void> {
  for (const [id, { namespace, key }] of game.settings.settings) {
    if (!(id in object) || String(object[id]) === String(game.settings.get(namespace, key))) continue;
    await game.settings.set(namespace, key, object[id]);
  }
}

function openSubmenu(_event: Event, { dataset }: HTMLElement): unknown {
  const menu = game.settings.menus.get(dataset.key ?? "");
  return menu && new menu.type().render(true);
}

export class SettingsConfig extends MarkupApplication {
  static override DEFAULT_OPTIONS: Data = {
    id: "settings-config",
    tag: "form",
    window: { title: "Game Settings", icon: "fa-solid fa-gears", contentClasses: ["standard-form"] },
    position: { width: 600 },
    form: { handler: save, closeOnSubmit: true },
    actions: { openSubmenu },
  };

  override _renderHTML(): string {
    const mayModify = game.user.can("SETTINGS_MODIFY");
    const menus = [...game.settings.menus].filter(([, { restricted }]) => mayModify || !restricted);
    const settings = [...game.settings.settings].filter(([, s]) => s.config && (mayModify || s.scope !== "world"));
    const groups = [game.system, ...game.modules].map(({ id, title = id }) => {
      const own = ([, { namespace }]: [string, { namespace: string }]) => namespace === id;
      const rows = [...menus.filter(own).map(menuRow), ...settings.filter(own).map(settingRow)].join("");
      return rows && `<fieldset><legend>${escapeHTML(title)}</legend>${rows}</fieldset>`;
    });
    return `${groups.join("") || "<p>There are no settings.</p>"}
      <div class="form-footer"><button type="submit">Save Changes</button></div>`;
  }
}
