/**
 * Yields the lines that each piece of text completes, whatever their line breaks. A line past
 * `maxLength` is not kept whole, but still comes out longer than that.
 */
export async function* linesOf(
  text: AsyncIterable<string>,
  maxLength: number,
): AsyncGenerator<string[]> {
  let rest = "";
  let afterReturn = false;
  for await (const piece of text) {
    if (!piece) continue;
    // A CRLF may be cut in two.
    const lines = piece.slice(afterReturn && piece[0] === "\n" ? 1 : 0).split(/\r\n|\n|\r/);
    afterReturn = piece.endsWith("\r");
    lines[0] = rest.length > maxLength ? rest : rest + lines[0];
    rest = lines.pop()!;
    yield lines;
  }
  if (rest) yield [rest];
}
