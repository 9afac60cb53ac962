import type { Snapshot } from "../../foundry/read/snapshot";
import { mount, unmount } from "./slots";
import { templatePath } from "./templates";

const { ApplicationV2, HandlebarsApplicationMixin } = foundry.applications.api;

/** A window whose body follows the table by itself, so that what is being typed in it survives every change. */
export abstract class LiveWindow extends HandlebarsApplicationMixin(ApplicationV2) {
  static override DEFAULT_OPTIONS = { classes: ["fate-shards-window"] };

  static override PARTS = { body: { template: templatePath("render/window") } };

  /** The body's markup now. */
  abstract draw(context: Snapshot): string;

  protected override _onRender(): Promise<void> {
    const body = this.element.querySelector<HTMLElement>(".fate-shards-body");
    if (body) mount(this.id, body, { draw: (context) => this.draw(context) });
    return Promise.resolve();
  }

  protected override _onClose(): void {
    unmount(this.id);
  }
}

/** Shows the window with this id, making it if it is not open. */
export function openWindow(id: string, make: () => LiveWindow): void {
  void (foundry.applications.instances.get(id) ?? make()).render({ force: true });
}
