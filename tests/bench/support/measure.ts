import process from "node:process";

/**
 * The least time that `work` takes, in ms, over at least `runs` runs and `seconds` seconds. With
 * `ownCpu`, for work that this thread does alone, time spent waiting for a core does not count.
 */
export async function fastest(
  work: () => unknown,
  { runs = 3, seconds = 1, ownCpu = false } = {},
): Promise<number> {
  let best = Infinity;
  const deadline = performance.now() + 1000 * seconds;
  for (let run = 0; run < runs || performance.now() < deadline; run++) {
    const [start, usage] = [performance.now(), process.cpuUsage()];
    await work();
    const { user, system } = process.cpuUsage(usage);
    best = Math.min(best, performance.now() - start, ownCpu ? (user + system) / 1000 : Infinity);
  }
  return best;
}

/**
 * The sum, over items, of the least time that `work` takes on each. Short runs are more often left
 * undisturbed by the rest of the machine than one long run is.
 */
export async function fastestEach<Item>(
  items: Item[],
  work: (item: Item) => unknown,
  { runs = 3, seconds = 4 } = {},
): Promise<number> {
  const best = items.map(() => Infinity);
  await fastest(async () => {
    for (const [index, item] of items.entries()) {
      const start = performance.now();
      await work(item);
      best[index] = Math.min(best[index], performance.now() - start);
    }
  }, { runs, seconds });
  return best.reduce((sum, ms) => sum + ms);
}

/** For one text at a time, and for all in one batch. `write` gives the length of each output. */
export async function msPerToken(
  texts: string[],
  write: (batch: string[]) => Promise<number[]>,
): Promise<number[]> {
  const timings = [];
  for (const batches of [texts.map((text) => [text]), [texts]]) {
    const lengths = new Map<string[], number[]>();
    const timed = async (batch: string[]) => lengths.set(batch, await write(batch));
    const ms = await fastestEach(batches, timed, { runs: 2 });
    timings.push(ms / [...lengths.values()].flat().reduce((a, b) => a + b));
  }
  return timings;
}

export const onOneCore: typeof fastest = (work, options) =>
  fastest(work, { ...options, ownCpu: true });

/** Prints a Markdown table, with numbers to three significant digits. */
export function table(header: string[], rows: (string | number)[][]): void {
  const text = (cell: string | number) =>
    typeof cell === "number" ? Number(cell.toPrecision(3)) : cell;
  for (const row of [header, header.map(() => "---"), ...rows]) {
    console.log(`| ${row.map(text).join(" | ")} |`);
  }
  console.log();
}
