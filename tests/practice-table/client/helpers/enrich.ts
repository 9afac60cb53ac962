import { escapeHTML } from "../../shared/objects";
import { Macro, RollTable } from "../documents/library";
import { fromUuid } from "../documents/uuid";
import { ui } from "../state";
import { closest, element, fragment } from "./html";

const LINK = /@UUID\[([^\]#]+)(?:#[^\]]*)?\](?:\{([^}]+)\})?/;

async function contentLink(uuid: string, label?: string): Promise<HTMLElement> {
  const target = await fromUuid(uuid);
  const [state, icon] = target ? ["", "file-lines"] : [" broken", "link-slash"];
  return element(
    `<a class="content-link${state}" data-link data-uuid="${escapeHTML(uuid)}"><i class="fa-solid fa-${icon}" inert aria-hidden="true"></i>${escapeHTML(label ?? target?.name ?? uuid)}</a>`,
  );
}

/** Turns `@UUID[…]{label}` into links. Inline rolls and custom enrichers are left as text. */
export async function enrichHTML(html: string): Promise<string> {
  if (!LINK.test(html)) return html;
  const root = document.createElement("div");
  root.append(fragment(html));
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const text = walker.currentNode as Text;
    const match = LINK.exec(text.data);
    if (!match) continue;
    const rest = text.splitText(match.index);
    rest.deleteData(0, match[0].length);
    rest.before((walker.currentNode = await contentLink(match[1] ?? "", match[2])));
  }
  return root.innerHTML;
}

/** Opens a document's sheet. Macros and roll tables have none here, and are run instead. */
export async function followLink(event: Event): Promise<void> {
  const link = closest(event, "a[data-link][data-uuid]");
  if (!link) return;
  event.preventDefault();
  const target = await fromUuid(link.dataset.uuid);
  if (target instanceof Macro) await target.execute();
  else if (target instanceof RollTable) await target.draw();
  else if (target?.sheet && (target.pack || target.visible)) await target.sheet.render(true);
  else ui.notifications.warn("That document cannot be opened.");
}
