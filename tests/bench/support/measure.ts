/** The least time that `work` takes, in ms, over at least `runs` runs and `seconds` seconds. */
export async function fastest(
  work: () => unknown,
  { runs = 3, seconds = 1 } = {},
): Promise<number> {
  let best = Infinity;
  const deadline = performance.now() + 1000 * seconds;
  for (let run = 0; run < runs || performance.now() < deadline; run++) {
    const start = performance.now();
    await work();
    best = Math.min(best, performance.now() - start);
  }
  return best;
}

/** Prints a Markdown table, with numbers to three significant digits. */
export function table(header: string[], rows: (string | number)[][]): void {
  const text = (cell: string | number) =>
    typeof cell === "number" ? Number(cell.toPrecision(3)) : cell;
  for (const row of [header, header.map(() => "---"), ...rows]) {
    console.log(`| ${row.map(text).join(" | ")} |`);
  }
  console.log();
}
