import { type Data, escapeHTML } from "../../shared/objects";
import { cleanHTML, element, query } from "../helpers/html";
import { game } from "../state";

interface NotifyOptions {
  localize?: boolean;
  format?: Data;
  escape?: boolean;
  clean?: boolean;
  permanent?: boolean;
}

export interface Notice {
  id: number;
  type: string;
  message: string;
  remove(): void;
}

const LIFETIME = 5000;

/** Everything shown on this page so far. */
export const notices: Notice[] = [];

export class Notifications {
  /** Values in `format` are escaped. A bare string is only cleaned, so its markup shows. */
  notify(text: string | Error, type = "info", options: NotifyOptions = {}): Notice {
    const { localize, format, escape = true, clean = true, permanent } = options;
    let message = text instanceof Error ? text.message : text;
    const values = Object.entries(format ?? {}).map(([key, value]) => [
      key,
      escape ? escapeHTML(String(value)) : value,
    ]);
    if (format) message = game.i18n.format(message, Object.fromEntries(values) as Data);
    else if (localize) message = game.i18n.localize(message);

    const item = element(`<li class="notification ${type}"><p></p></li>`);
    query(item, "p").innerHTML = clean ? cleanHTML(message) : message;
    const remove = item.remove.bind(item);
    item.addEventListener("click", remove);
    query(document, "#notifications").append(item);
    if (!permanent) setTimeout(remove, LIFETIME);
    const notice = { id: notices.length + 1, type, message: item.textContent, remove };
    notices.push(notice);
    return notice;
  }
  info(message: string, options?: NotifyOptions): Notice {
    return this.notify(message, "info", options);
  }
  success(message: string, options?: NotifyOptions): Notice {
    return this.notify(message, "success", options);
  }
  warn(message: string, options?: NotifyOptions): Notice {
    return this.notify(message, "warning", options);
  }
  error(message: string | Error, options?: NotifyOptions): Notice {
    return this.notify(message, "error", options);
  }
  remove(notice: Notice | number): void {
    notices[(typeof notice === "number" ? notice : notice.id) - 1]?.remove();
  }
  clear(): void {
    query(document, "#notifications").replaceChildren();
  }
}
