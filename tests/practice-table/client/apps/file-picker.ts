import { HEROES } from "../../shared/cast";
import type { Data } from "../../shared/objects";
import { MarkupApplication } from "./application";

/** The only images that a practice world has. */
const IMAGES = HEROES.map(({ icon, color }) => `icons/portraits/${icon}-${color}.svg`);

function pick(this: FilePicker, _event: Event, { dataset }: HTMLElement): unknown {
  (this.options.callback as (path?: string) => void)(dataset.path);
  return this.close();
}

export class FilePicker extends MarkupApplication {
  static implementation = FilePicker;
  static override DEFAULT_OPTIONS: Data = { id: "file-picker", window: { title: "Image Browser" }, actions: { pick } };

  override _renderHTML(): string {
    return IMAGES.map((path) => `<button type="button" data-action="pick" data-path="${path}">${path}</button>`).join(
      "",
    );
  }
}
