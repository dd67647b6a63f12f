// Markdown as GitHub reads it, so that the same links and anchors work there and here.

import { slug } from "github-slugger";
import MarkdownIt from "markdown-it";
import anchor from "markdown-it-anchor";
import { highlight } from "./highlight.mjs";

/** @import { Token } from "markdown-it/index.js" */

/**
 * @typedef {object} Outline
 * @property {string} title
 * @property {{ id: string, text: string, level: number }[]} headings Those under the title.
 * @property {string[]} links Of links and pictures, as they are written.
 * @property {string[]} languages Of its code.
 * @property {{ text: string, link: string }[]} contents The links that start a row in its section "Documentation".
 */

/** A fence may go on, as in `rust,no_run`. @param {string} info @returns {string} */
const languageIn = (info) => info.split(/[\s,]/)[0];

/** @param {Token[]} tokens @returns {{ token: Token, name: string }[]} */
function linksIn(tokens) {
  return tokens
    .flatMap((token) => token.children ?? [])
    .filter(({ type }) => type === "link_open" || type === "image")
    .map((token) => ({ token, name: token.type === "image" ? "src" : "href" }));
}

/** @param {Token} inline @returns {string} */
const textOf = (inline) => (inline.children ?? []).map(({ content }) => content).join("");

/** Renders with the page's data, whose `links` say where each of its links goes on the site. @type {MarkdownIt} */
export const markdown = new MarkdownIt({ html: true, highlight: (code, info) => highlight(code, languageIn(info)) });

markdown.core.ruler.push("links", ({ tokens, env }) => {
  for (const { token, name } of linksIn(tokens)) {
    const link = token.attrGet(name) ?? "";
    token.attrSet(name, env.links?.[link] ?? link);
  }
});
markdown.use(anchor, { slugify: slug, tabIndex: false, permalink: anchor.permalink.headerLink() });
// A wide table scrolls by itself, and leaves the page as wide as the screen.
markdown.renderer.rules.table_open = () => '<div class="table" tabindex="0"><table>';
markdown.renderer.rules.table_close = () => "</table></div>";
/**
 * On a phone, a long path or call in a cell would push the other columns off the screen.
 * @param {Token[]} tokens @param {number} index @returns {string}
 */
markdown.renderer.rules.code_inline = (tokens, index) => {
  const parts = tokens[index].content.split(/(?<=\w(?:\/|::|[.(]))(?=[a-z]{2})/i);
  return `<code>${parts.map((part) => markdown.utils.escapeHtml(part)).join("<wbr>")}</code>`;
};

/** @param {string} text @returns {Outline} */
export function outlineOf(text) {
  const tokens = markdown.parse(text, {});
  /** @type {Outline["headings"]} */
  const headings = [];
  /** @type {Outline["contents"]} */
  const contents = [];
  for (const [index, token] of tokens.entries()) {
    if (token.type === "heading_open") {
      headings.push({ id: token.attrGet("id") ?? "", text: textOf(tokens[index + 1]), level: Number(token.tag[1]) });
    } else if (token.type === "tr_open" && headings.findLast(({ level }) => level <= 2)?.text === "Documentation") {
      const cell = tokens[index + 2];
      const link = linksIn([cell]).at(0)?.token.attrGet("href");
      if (link) contents.push({ text: textOf(cell), link });
    }
  }
  return {
    title: headings.at(0)?.text ?? "",
    headings: headings.slice(1),
    links: linksIn(tokens).map(({ token, name }) => token.attrGet(name) ?? ""),
    languages: tokens.filter(({ type }) => type === "fence").map(({ info }) => languageIn(info)),
    contents,
  };
}
