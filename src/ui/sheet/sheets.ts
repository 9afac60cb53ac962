import { actorAt, adapter, rootOf } from "../../foundry/documents";
import { drawPanel, panelActions, subjectOfPanel } from "./panel";
import { type Drawing, mount } from "../controls/slots";
import { render } from "../controls/templates";
import { showWindow } from "../controls/window";
import { type HasUuid, uuidOf } from "../../util/uuid";

const panelOf = (uuid: string): Drawing => ({
  draw: (context, form) => drawPanel(context, uuid, form),
  actions: panelActions,
});

/** The panel in a window of its own, for a sheet with no known place for it. */
const openPanel = (uuid: string): Promise<void> =>
  showWindow({
    ...panelOf(uuid),
    id: `fate-shards-${uuid.replaceAll(".", "-")}`,
    title: () => actorAt(uuid)?.name ?? "",
    position: { width: 340 },
  });

/** Draws an actor's panel inside an element. */
export function mountPanel(actor: HasUuid, host: HTMLElement, mounts?: Drawing["at"]): void {
  const uuid = uuidOf(actor);
  mount(`panel.${uuid}`, host, { ...panelOf(uuid), at: mounts });
}

/** A button in the sheet's title bar, unless the system's adapter has found the panel a place by other means. */
function mountHeaderButton(uuid: string, sheet: HTMLElement): void {
  mount(`button.${uuid}`, sheet, {
    at: [[".window-header .window-title", "afterend"]],
    actions: { openPanel: () => openPanel(uuid) },
    draw(context, _form, host) {
      const isNeeded = !host.querySelector(".fate-shards-panel") && subjectOfPanel(context, uuid);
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
