import { marked, type MarkedToken, type Token } from "marked";
import { type PackDocument, packDocument } from "./document.ts";
import type { PackText } from "./text.ts";

const JOURNAL_ID = "fateShardsRules0";
const HTML_FORMAT = 1;

/** The pages that the second-level headings of the rules become, in order. Cards link to these ids. */
const PAGE_IDS = ["rulesPouch000000", "rulesShards00000", "rulesHeroPoints0", "rulesMythic00000", "rulesBothSets000"];

/** Cuts the text at its second-level headings. What comes before the first of them opens the first page. */
function sections(markdown: string): { name: string; body: Token[] }[] {
  const found: { name: string; body: Token[] }[] = [];
  let body: Token[] = [];
  for (const token of marked.lexer(markdown) as MarkedToken[]) {
    if (token.type !== "heading") body.push(token);
    // Foundry shows the page's name as its first-level heading, so the rest move up one.
    else if (token.depth > 2) body.push({ ...token, depth: token.depth - 1 });
    else if (token.depth === 2) {
      if (found.length) body = [];
      found.push({ name: token.text, body });
    }
  }
  return found;
}

/** The rules as one journal entry, converted from Markdown. */
export function rules(text: PackText): PackDocument[] {
  const found = sections(text.rules);
  if (found.length !== PAGE_IDS.length) {
    const names = found.map(({ name }) => name).join(", ");
    throw new Error(
      `The rules need ${PAGE_IDS.length} headings that start with "##", and these have ${found.length}: ${names}`,
    );
  }
  const pages = found.map(({ name, body }, index) => {
    return packDocument("journal.pages", [JOURNAL_ID, PAGE_IDS[index] ?? ""], {
      name,
      type: "text",
      sort: (index + 1) * 100_000,
      title: { show: true, level: 1 },
      text: { format: HTML_FORMAT, content: marked.parser(body) },
    });
  });
  return [packDocument("journal", [JOURNAL_ID], { name: text.journal, pages, categories: [] })];
}
