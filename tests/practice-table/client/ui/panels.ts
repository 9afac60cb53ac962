/** The players list, the scene controls and the sidebar's collapse. */
import { type Data, escapeHTML } from "../../shared/objects";
import { MarkupApplication, type RenderOptions } from "../apps/application";
import type { User } from "../documents/user";
import { query } from "../helpers/html";
import { lacks } from "../harsh";
import { Hooks } from "../hooks";
import { game } from "../state";

function playerRow({ id, name, color, isGM, isSelf, character }: User): string {
  const note = isGM ? "GM" : character?.name;
  return `<li class="player${isGM ? " gm" : ""}${isSelf ? " self" : ""}" data-user-id="${id}" style="--player-color: ${escapeHTML(color.css)}">
    <span class="player-name">${escapeHTML(note ? `${name} [${note}]` : name)}</span></li>`;
}

/** Core keeps these panels 40% opaque until the pointer is over them, and nothing inside one can undo that. */
const FADED_PANEL = { tag: "section", classes: ["faded-ui"], window: { frame: false } };

export class Players extends MarkupApplication {
  static override DEFAULT_OPTIONS: Data = { id: "players", ...FADED_PANEL };

  override _renderHTML(): string {
    const list = (active: boolean) =>
      game.users.filter((user) => user.active === active).reduce((rows, user) => rows + playerRow(user), "");
    return `<ol id="players-inactive" class="players-list plain" hidden>${list(false)}</ol>
      <div id="players-active" class="panel"><ol class="players-list plain">${list(true)}</ol></div>`;
  }
}

interface Tool {
  name: string;
  title: string;
  icon: string;
  order?: number;
  visible?: boolean;
  toggle?: boolean;
  active?: boolean;
  onChange?: (event: Event, active: boolean) => unknown;
}

/** The canvas layers and their icons. They do nothing here but take the room that they take in Foundry. */
const LAYERS = [
  { name: "tokens", icon: "user-large", players: true },
  { name: "templates", icon: "ruler-combined", players: true },
  { name: "tiles", icon: "cubes" },
  { name: "drawings", icon: "pencil", players: true },
  { name: "walls", icon: "trowel-bricks" },
  { name: "lighting", icon: "lightbulb" },
  { name: "sounds", icon: "music" },
  { name: "regions", icon: "chess-board" },
  { name: "notes", icon: "bookmark", players: true },
];

function layerButtons(): string {
  const button = ({ name, icon }: (typeof LAYERS)[number]) =>
    `<li><button type="button" class="control layer icon" data-control="${name}" aria-label="Layer of ${name}" disabled>
      <i class="fa-solid fa-${icon}" inert aria-hidden="true"></i></button></li>`;
  return LAYERS.filter(({ players }) => players ?? game.user.isGM)
    .map(button)
    .join("");
}

/** Only the token controls have tools, and they are always the active set. */
export class SceneControls extends MarkupApplication {
  static override DEFAULT_OPTIONS: Data = { id: "scene-controls", ...FADED_PANEL };

  controls: Record<string, { name: string; tools: Record<string, Tool> }> = {};

  get tools(): Record<string, Tool> {
    return this.controls.tokens?.tools ?? {};
  }
  override _configureRenderOptions(options: RenderOptions): void {
    if (!options.isFirstRender && !options.reset) return;
    const select = { name: "select", title: "Select Tokens", icon: "fa-solid fa-expand", order: 1, active: true };
    this.controls = { tokens: { name: "tokens", tools: { select } } };
    Hooks.callAll("getSceneControlButtons", this.controls);
  }
  override _renderHTML(): string {
    const tools = Object.values(this.tools).filter(({ visible }) => visible !== false);
    const buttons = tools
      .sort((a, b) => (a.order ?? 0) - (b.order ?? 0))
      .map(
        ({ name, title, icon, active }) => `<li><button type="button" class="control tool icon" data-action="useTool"
          data-tool="${name}" aria-pressed="${String(active ?? false)}" aria-label="${escapeHTML(game.i18n.localize(title))}"
          data-tooltip><i class="${icon}" inert aria-hidden="true"></i></button></li>`,
      );
    return `<menu id="scene-controls-layers" class="plain">${layerButtons()}</menu>
      <menu id="scene-controls-tools" class="plain">${buttons.join("")}</menu>`;
  }
  override _onClickAction(event: MouseEvent, target: HTMLElement): void {
    const tool = this.tools[target.dataset.tool ?? ""];
    if (tool?.toggle) target.ariaPressed = String((tool.active = !tool.active));
    tool?.onChange?.(event, !tool.toggle || Boolean(tool.active));
  }
}

/** While the sidebar is collapsed, new messages float as notifications. */
export class Sidebar {
  get expanded(): boolean {
    return !document.body.classList.contains("sidebar-collapsed");
  }
  toggleExpanded(expanded = !this.expanded): void {
    document.body.classList.toggle("sidebar-collapsed", !expanded);
    Hooks.callAll("collapseSidebar", this, !expanded);
  }
  /** The chat log is the only tab that the table has. */
  changeTab(tab: string, group: string): void {
    if (tab !== "chat" || group !== "primary") lacks(`the sidebar tab ${tab}`);
  }
  expand(): void {
    this.toggleExpanded(true);
  }
  collapse(): void {
    this.toggleExpanded(false);
  }
}

/** Pauses or resumes the game, on this page only. */
export function togglePause(paused = !game.paused): boolean {
  game.paused = paused;
  query(document, "#pause").hidden = !paused;
  Hooks.callAll("pauseGame", paused, {});
  return paused;
}
