import { actorAt, adapter, rootOf } from "../../foundry/documents";
import { panelActions, panelView } from "./panel";
import { mount } from "../controls/slots";
import { render } from "../controls/templates";
import { type HasUuid, uuidOf } from "../../util/uuid";

/** The panel in a window of its own, for a sheet with no known place for it. */
class PanelWindow extends foundry.applications.api.ApplicationV2 {
  readonly #uuid: string;

  constructor(id: string, uuid: string) {
    super({
      id,
      classes: ["fate-shards-window"],
      window: { title: actorAt(uuid)?.name ?? "" },
      position: { width: 340 },
    });
    this.#uuid = uuid;
  }

  // The panel is a slot, which draws itself and follows the table.
  protected override _renderHTML(): Promise<void> {
    return Promise.resolve();
  }

  protected override _replaceHTML(_result: unknown, content: HTMLElement): void {
    mountPanel({ uuid: this.#uuid }, content);
  }
}

function openPanel(uuid: string): void {
  const id = `fate-shards-${uuid.replaceAll(".", "-")}`;
  void (foundry.applications.instances.get(id) ?? new PanelWindow(id, uuid)).render({ force: true });
}

/** Draws an actor's panel inside an element. */
export function mountPanel(actor: HasUuid, host: HTMLElement, mounts?: ReturnType<typeof adapter>["mounts"]): void {
  const uuid = uuidOf(actor);
  mount(`panel.${uuid}`, host, {
    draw: (context, form) => render("sheet/panel", panelView(context, uuid, form)),
    actions: panelActions,
    at: mounts,
  });
}

/** A button in the sheet's title bar, unless the system's adapter has found the panel a place by other means. */
function mountHeaderButton(uuid: string, sheet: HTMLElement): void {
  mount(`button.${uuid}`, sheet, {
    at: [[".window-header .window-title", "afterend"]],
    actions: { openPanel: () => openPanel(uuid) },
    draw(context, form, host) {
      const isNeeded = !host.querySelector(".fate-shards-panel") && panelView(context, uuid, form);
      return render("sheet/header-button", isNeeded ? { shards: context.settings.shards } : undefined);
    },
  });
}

function onRenderSheet(sheet: { document: Actor.Implementation }): void {
  // A V1 sheet's hook passes only the form on a re-render.
  const element = rootOf(sheet);
  const actor = sheet.document;
  if (!element || !actor.testUserPermission(game.user, "OBSERVER")) return;
  const { mounts } = adapter();
  if (mounts.some(([selector]) => element.querySelector(selector))) mountPanel(actor, element, mounts);
  else mountHeaderButton(uuidOf(actor), element);
}

/** Puts the panel on character sheets, V1 and V2. */
export function watchSheets(): void {
  Hooks.on("renderActorSheet", onRenderSheet);
  Hooks.on("renderActorSheetV2", onRenderSheet);
}
