import { game } from "../state";

interface Binding {
  key: string;
  modifiers?: string[];
}

interface Action {
  name: string;
  hint?: string;
  editable?: Binding[];
  uneditable?: Binding[];
  restricted?: boolean;
  onDown?: (context: object) => unknown;
  onUp?: (context: object) => unknown;
}

/** Whether the focused element keeps keys to itself. A button does so only in a form, or if it says so. */
function hasFocus(): boolean {
  const focused = document.activeElement;
  if (!(focused instanceof HTMLElement)) return false;
  const { keyboardFocus } = focused.dataset;
  if (keyboardFocus === "false") return false;
  if (keyboardFocus === "" || keyboardFocus === "true") return true;
  return focused.isContentEditable || focused.matches("input, select, textarea, form button");
}

const PAUSE: Action = {
  name: "Pause the game",
  editable: [{ key: "Space" }],
  restricted: true,
  onDown() {
    game.togglePause();
    return true;
  },
};

export class ClientKeybindings {
  readonly actions = new Map<string, Action>([["core.pause", PAUSE]]);
  bindings: Map<string, Binding[]> | undefined;

  register(namespace: string, action: string, config: Action): void {
    if (this.bindings) throw new Error("You cannot register a Keybinding after the init hook");
    this.actions.set(`${namespace}.${action}`, config);
  }
  get(namespace: string, action: string): Binding[] {
    const bindings = this.bindings?.get(`${namespace}.${action}`);
    if (!bindings) throw new Error("This is not a registered keybind action");
    return bindings;
  }
  initialize(): void {
    const all = ({ uneditable = [], editable = [] }: Action) => [...uneditable, ...editable];
    this.bindings = new Map([...this.actions].map(([id, action]) => [id, all(action)]));
    for (const type of ["keydown", "keyup"] as const) window.addEventListener(type, this.#onKey.bind(this));
  }

  #onKey(event: KeyboardEvent): void {
    if (event.repeat || hasFocus()) return;
    const down = { Alt: event.altKey, Control: event.ctrlKey || event.metaKey, Shift: event.shiftKey };
    const held = Object.entries(down).flatMap(([name, on]) => (on ? name : []));
    const matches = ({ key, modifiers = [] }: Binding) =>
      key === event.code && modifiers.toSorted().join().toLowerCase() === held.join().toLowerCase();
    for (const [id, action] of this.actions) {
      if (!this.bindings?.get(id)?.some(matches) || (action.restricted && !game.user.isGM)) continue;
      const up = event.type === "keyup";
      if (!(up ? action.onUp : action.onDown)?.({ event, key: event.code, modifiers: held, up, action: id })) continue;
      event.preventDefault();
      return;
    }
  }
}
