import type { ClientDocument, Sheet } from "../documents/document";
import { params } from "../state";

export type SheetClass = new (...args: never[]) => Sheet;

interface Registration {
  id: string;
  documentName: string;
  type: SheetClass;
  types?: string[];
}

const registered: Registration[] = [];
const sheets = new WeakMap<ClientDocument, Sheet>();

const isV1 = (type: SheetClass) => "defaultOptions" in type;

export function registerSheet(
  documentName: string,
  scope: string,
  type: SheetClass,
  { types, makeDefault = false }: { types?: string[]; makeDefault?: boolean } = {},
): void {
  registered[makeDefault ? "unshift" : "push"]({ id: `${scope}.${type.name}`, documentName, type, types });
}

/** The class named in `flags.core.sheetClass`, else a V1 class under `?sheet=v1`, else the default. */
export function sheetFor(document: ClientDocument): Sheet | null {
  const fitting = registered.filter(
    ({ documentName, types }) =>
      documentName === document.documentName && (types?.includes(String(document._source.type)) ?? true),
  );
  const chosen =
    fitting.find(({ id }) => id === document.flags.core?.sheetClass) ??
    fitting.find(({ type }) => params.get("sheet") === "v1" && isV1(type)) ??
    fitting[0];
  if (!chosen) return null;
  const type = chosen.type as new (argument: object) => Sheet;
  if (sheets.get(document)?.constructor !== type) sheets.set(document, new type(isV1(type) ? document : { document }));
  return sheets.get(document) ?? null;
}
