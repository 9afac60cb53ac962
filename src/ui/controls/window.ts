import { type Drawing, mount, unmount } from "./slots";
import { loadTemplates } from "./templates";

/** A window: Foundry's frame, with one slot inside. */
export interface WindowPlan extends Drawing {
  /** The id of its element, and the key of its slot. */
  id: string;
  title: () => string;
  icon?: string;
  position: { width: number; top?: number };
  closed?: () => void;
}

class SlotWindow extends foundry.applications.api.ApplicationV2 {
  readonly #plan: WindowPlan;

  constructor(plan: WindowPlan) {
    const { id, icon = "", position } = plan;
    super({ id, position, classes: ["fate-shards-window"], window: { icon, resizable: true } });
    this.#plan = plan;
  }

  override get title(): string {
    return this.#plan.title();
  }

  protected override _renderHTML(): Promise<void> {
    return loadTemplates();
  }

  /** From its first drawing on, the slot follows the table by itself. So does the title, which can use the table's words. */
  protected override _replaceHTML(_result: unknown, content: HTMLElement): void {
    if (content.childElementCount) return;
    const draw: Drawing["draw"] = (...args) => {
      this.window.title?.replaceChildren(this.title);
      return this.#plan.draw(...args);
    };
    mount(this.id, content, { ...this.#plan, draw });
  }

  /** What was not saved goes with the window. */
  protected override _onClose(options: object): void {
    super._onClose(options);
    unmount(this.id);
    this.#plan.closed?.();
  }
}

/** Opens a window, or brings it to the front if it is open. */
export async function showWindow(plan: WindowPlan): Promise<void> {
  await (foundry.applications.instances.get(plan.id) ?? new SlotWindow(plan)).render({ force: true });
}

export async function closeWindow(id: string): Promise<void> {
  await foundry.applications.instances.get(id)?.close();
}
