/** Takes out the HTML that web pages leave in their JSON-LD. */
import { decodeHTMLStrict } from "entities";

const BLOCK = /(?:<\/?(?:p|div|br|li|ul|ol|h[1-6]|tr|table)(?=[\s/>])[^<>]*>)/i;
const INLINE =
  /<\/?(?:a|b|i|u|em|strong|span|font|small|su[bp]|img|code|t[dh]|tbody)(?=[\s/>])[^<>]*>/gi;

export function plainText(html: string): string {
  // Pages often escape their markup, and so its entities twice.
  const blocks = decodeHTMLStrict(decodeHTMLStrict(html)).replace(INLINE, "").split(BLOCK)
    .map((block) => block.replace(/\s+/g, " ").trim()).filter(Boolean);
  if (blocks.length < 2) return blocks.join("");
  return blocks.map((block) => /[\p{L}\p{N})%]$/u.test(block) ? `${block}.` : block).join(" ");
}
