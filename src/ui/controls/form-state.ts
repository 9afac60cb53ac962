/** How long a button waits for its second click. */
const CONFIRM_MS = 15_000;

/**
 * What this user has typed, picked or unfolded on one surface, and not yet sent. It is kept outside the DOM, so that it
 * survives a redraw and is the same in every copy of a message. It ends with its surface.
 *
 * Names nest with dots. What lies beneath a name goes when that name changes, so "tray.story" goes when "tray" closes.
 */
export class FormState {
  readonly #values = new Map<string, string>();
  readonly #changed: () => void;
  #confirmTimer: ReturnType<typeof setTimeout> | undefined;

  /** The keys of the buttons whose request is under way. */
  readonly busy = new Set<string>();
  /** The key of the button that waits for its second click. */
  confirming: string | undefined;

  /** `changed` is called when the surface should be drawn again. */
  constructor(changed: () => void = () => undefined) {
    this.#changed = changed;
  }

  /** A value, or undefined if it is empty or was never given. */
  get(name: string): string | undefined {
    return this.#values.get(name) || undefined;
  }

  /** What the user has put in a field, even if that is nothing. Undefined if they have not touched it. */
  typed(name: string): string | undefined {
    return this.#values.get(name);
  }

  /** What has been put in the fields of a form, by their names within it. */
  within(name: string): Map<string, string> {
    const inside = [...this.#values].filter(([key]) => key.startsWith(`${name}.`));
    return new Map(inside.map(([key, value]) => [key.slice(name.length + 1), value]));
  }

  set(name: string, value: string): void {
    if (this.#values.get(name) !== value) this.forget(name);
    this.#values.set(name, value);
  }

  /** Gives a name this value, or forgets it if it has that value already. */
  toggle(name: string, value = "on"): void {
    if (this.get(name) === value) this.forget(name);
    else this.set(name, value);
  }

  /** Forgets a name and everything beneath it. */
  forget(name: string): void {
    for (const key of this.#values.keys()) if (key === name || key.startsWith(`${name}.`)) this.#values.delete(key);
  }

  /** Makes a button wait for its second click, for a while. Without a key, none waits any longer. */
  awaitSecondClick(key?: string): void {
    clearTimeout(this.#confirmTimer);
    this.confirming = key;
    if (!key) return;
    this.#confirmTimer = setTimeout(() => {
      this.confirming = undefined;
      this.#changed();
    }, CONFIRM_MS);
  }
}
