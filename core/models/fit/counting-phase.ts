/** One pass over the training examples that counts strings, such as words and labels. */
import { jsonTensor, readJsonTensor } from "../../formats/json-tensor.ts";
import type { ModelData } from "../../formats/model.ts";
import type { Phase, PhaseContext } from "../phase.ts";
import { steppedPhase } from "./stepped.ts";

export type Counts = Map<string, number>;

const PAGE = 500;
/** Past this many keys the rarest are forgotten, so that the state does not grow with the corpus. */
const MAX_KEYS = 400_000;

export async function readCounts(state: ModelData): Promise<Counts> {
  return new Map(state.tensors.counts && await readJsonTensor<[string, number][]>(state, "counts"));
}

/** The keys that start with `prefix`, without it, the most frequent first. */
export function ranked(counts: Counts, prefix: string): [string, number][] {
  return [...counts].filter(([key]) => key.startsWith(prefix)).sort((a, b) => b[1] - a[1])
    .map(([key, count]) => [key.slice(prefix.length), count]);
}

type Survey<Example> = (example: Example, count: (key: string) => void) => void;

/** Leaves the tensor `counts`. Only keys that start with `expendable` are ever forgotten. */
export function countingPhase<Example, Options>(
  name: string,
  expendable: string,
  open: (base?: ModelData) => Survey<Example> | Promise<Survey<Example>>,
  examplesOf = ({ train }: PhaseContext<Example, Options>) => train,
): Phase<Example, Options> {
  return steppedPhase(name, 1, async (state, context) => {
    const [counts, survey] = [await readCounts(state), await open(context.base)];
    const count = (key: string) => void counts.set(key, (counts.get(key) ?? 0) + 1);
    const source = examplesOf(context);
    return {
      steps: source.count / PAGE,
      async step(step) {
        const examples = await source.read(step * PAGE, PAGE);
        for (const example of examples) survey(example, count);
        const rare = counts.size > MAX_KEYS ? ranked(counts, expendable).slice(MAX_KEYS / 2) : [];
        for (const [key] of rare) counts.delete(expendable + key);
        return { examples: examples.length };
      },
      save: () => ({ config: {}, tensors: { counts: jsonTensor([...counts]) } }),
    };
  });
}
