import DOMPurify from "dompurify";

const words = (text: string) => text.trim().split(/\s+/);

const TAGS = words(`header main section article aside nav footer div address h1 h2 h3 h4 h5 h6 hr br p blockquote
  summary details span code pre a label abbr cite mark q ruby rp rt small time var kbd samp dfn sub sup strong em b i u
  s del ins ol ul li dl dd dt menu table thead tbody tfoot tr th td col colgroup form input select option button
  datalist fieldset legend meter optgroup progress textarea output figure figcaption caption img video map area track
  picture source audio`);

const ATTRIBUTES = words(`class id title style draggable tabindex dir hidden inert role lang popover href name target
  rel alt disabled type value open height width src checked placeholder max min step readonly for selected label colspan
  rowspan scope start datetime`);

/** Keeps the tags and attributes that core allows. `svg` is not among them. */
export function cleanHTML(html: string): string {
  if (!html.includes("<")) return html;
  return DOMPurify.sanitize(html, { ALLOWED_TAGS: TAGS, ALLOWED_ATTR: ATTRIBUTES, SANITIZE_DOM: false });
}

export function fragment(html: string): DocumentFragment {
  const template = document.createElement("template");
  template.innerHTML = html;
  return document.adoptNode(template.content);
}

/** The first element of some markup, detached. */
export function element(html: string): HTMLElement {
  const root = fragment(html).firstElementChild;
  if (!(root instanceof HTMLElement)) throw new Error("The markup holds no element");
  root.remove();
  return root;
}

export function query(root: ParentNode, selector: string): HTMLElement {
  const found = root.querySelector<HTMLElement>(selector);
  if (!found) throw new Error(`Nothing matches ${selector}`);
  return found;
}

export const closest = (event: Event, selector: string): HTMLElement | null =>
  event.target instanceof Element ? event.target.closest<HTMLElement>(selector) : null;

/** A square button that shows only a Font Awesome icon. `label` must already be escaped. */
export const iconButton = (action: string, icon: string, label: string, attributes = ""): string =>
  `<button type="button" class="icon" data-action="${action}" aria-label="${label}" data-tooltip ${attributes}><i class="fa-solid fa-${icon}" inert aria-hidden="true"></i></button>`;
