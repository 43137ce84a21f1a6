/** Kernels are generated and compiled on their first call, in the flavour that the host runs best. */
import { isSpreading, publish, writeCall } from "../threads/pool.ts";
import { assemble, instantiate, type Int, load, relocate, store } from "./assembler.ts";
import { fixedAddress, heap, heapThreads, PAGE_BYTES } from "./heap.ts";

let relaxed = false;
const forgetters: (() => void)[] = [];

/** Chooses the flavour of every kernel from now on, as far as the host allows. */
export function useRelaxedSimd(wanted: boolean): void {
  const probe = (at: Int) => store(at, load(at).mulAdd(1, 1));
  const template = assemble(probe, { relaxed: true, shared: false, pages: 1, name: "" });
  relaxed = wanted && WebAssembly.validate(relocate(template, 0));
  for (const forget of forgetters) forget();
}

export const usesRelaxedSimd = (): boolean => relaxed;

export function kernel<Parameters extends Int[]>(
  name: string,
  write: (...parameters: Parameters) => void,
): (...values: { [K in keyof Parameters]: number }) => void {
  let compiled: ReturnType<typeof compile> | undefined;
  let published: number | undefined;
  forgetters.push(() => compiled = published = undefined);
  function compile() {
    const template = assemble(write as (...parameters: Int[]) => void, {
      name,
      relaxed,
      shared: heapThreads() > 1,
      pages: Math.ceil(fixedAddress(heapThreads()) / PAGE_BYTES),
    });
    return { template, run: instantiate(template, heap().asm.memory, fixedAddress(0)) };
  }
  return (...values) => {
    const { template, run } = compiled ??= compile();
    if (isSpreading()) writeCall(published ??= publish(template, run), values);
    else run(...values);
  };
}

/** One kernel for each value of a setting that is fixed when the kernel is generated. */
export function variants<Key, Value>(make: (key: Key) => Value): (key: Key) => Value {
  const made = new Map<Key, Value>();
  return (key) => made.get(key) ?? made.set(key, make(key)).get(key)!;
}

const converter = new DataView(new ArrayBuffer(4));

/** Kernels take only integers, so a float travels as its bits. */
export function floatBits(value: number): number {
  converter.setFloat32(0, value);
  return converter.getInt32(0);
}
