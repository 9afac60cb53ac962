import type { Services } from "../adapter";

export interface TidyApi {
  models: { HtmlContent: new (content: object) => object };
  registerCharacterContent(content: object, options: { layout: string }): void;
}

const SLOT = "data-fate-shards-slot";

/** Each of Tidy 5e's layouts, with the part of its sheet that the panel stands next to. */
const PLACES = [
  ["quadrone", "sidebar-header", "beforebegin"],
  ["classic", "name-header-row", "afterend"],
] as const;

export function joinTidy(services: Services, api: TidyApi): void {
  // Tidy also passes the nodes that it inserted, but that list can be empty.
  const onRender = ({ app, element }: { app: { document: Actor.Implementation }; element: HTMLElement }): void => {
    const slot = element.querySelector<HTMLElement>(`[${SLOT}]`);
    if (slot) services.panel(app.document, slot);
  };
  for (const [layout, part, position] of PLACES) {
    const injectParams = { selector: `[data-tidy-sheet-part="${part}"]`, position };
    const content = new api.models.HtmlContent({
      html: `<div ${SLOT} style="flex:none"></div>`,
      injectParams,
      onRender,
    });
    api.registerCharacterContent(content, { layout });
  }
}
