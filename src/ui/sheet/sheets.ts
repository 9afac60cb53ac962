import { actorAt, adapter, rootOf } from "../../foundry/documents";
import type { Snapshot } from "../../foundry/read/snapshot";
import { onHook } from "../../util/hooks";
import { actions } from "../render/actions";
import { drawPanel } from "./panel";
import { mount } from "../render/slots";
import { render } from "../render/templates";
import { LiveWindow, openWindow } from "../render/window";

/** The panel in a window of its own, for a sheet with no known place for it. */
class PanelWindow extends LiveWindow {
  constructor(
    id: string,
    private readonly actor: string,
  ) {
    super({ id, window: { title: actorAt(actor)?.name ?? "" }, position: { width: 340 } });
  }

  draw(context: Snapshot): string {
    return drawPanel(context, this.actor);
  }
}

/** Draws an actor's panel inside an element. */
export function mountPanel(
  { uuid }: Actor.Implementation,
  host: HTMLElement,
  mounts?: ReturnType<typeof adapter>["mounts"],
): void {
  mount(`panel.${uuid}`, host, { draw: (context) => drawPanel(context, uuid), at: mounts });
}

function onRenderSheet(sheet: { document: Actor.Implementation }): void {
  // A V1 sheet's hook passes only the form on a re-render.
  const element = rootOf(sheet);
  const actor = sheet.document;
  if (!element || !actor.testUserPermission(game.user, "OBSERVER")) return;
  const { mounts } = adapter();
  const { uuid } = actor;
  if (mounts.some(([selector]) => element.querySelector(selector))) {
    mountPanel(actor, element, mounts);
    return;
  }
  mount(`button.${uuid}`, element, {
    at: [[".window-header .window-title", "afterend"]],
    draw: (context, host) =>
      render(
        "sheet/header-button",
        !host.querySelector(".fate-shards-panel") && drawPanel(context, uuid)
          ? { uuid, ...context.settings }
          : undefined,
      ),
  });
}

/** Puts the panel on character sheets, V1 and V2. */
export function watchSheets(): void {
  for (const hook of ["renderActorSheet", "renderActorSheetV2"]) onHook(hook, onRenderSheet);
  actions.panel = (uuid) => {
    const id = `fate-shards-${uuid.replaceAll(".", "-")}`;
    openWindow(id, () => new PanelWindow(id, uuid));
  };
}
