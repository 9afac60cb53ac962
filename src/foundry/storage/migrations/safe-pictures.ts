import { isObject } from "../../../util/patch";
import { inTablesAndEntries, type Migration, type Raw } from "./migration";

const OTHER_SCHEME = /^(?!https?:\/\/)[a-z][a-z\d+.-]*:/i;

function withSafePictures(data: unknown, key?: string): unknown {
  if (key === "picture" && typeof data === "string") return OTHER_SCHEME.test(data) ? "" : data;
  if (!isObject(data)) return data;
  return Object.fromEntries(Object.entries(data).map(([name, value]) => [name, withSafePictures(value, name)]));
}

const reshape = (old: Raw): Raw => withSafePictures(old) as Raw;

/**
 * A tier's picture is a path or a web address. A world that holds any other, such as `javascript:`, gets the module's own
 * gem. An export is not mended in silence: it is refused, with the field's name.
 */
const { table, ledger } = inTablesAndEntries({ table: reshape, entry: reshape });
export const safePictures: Migration = { table, ledger };
