/** Runs the decoder a few positions at a time, keeping every position's keys and values. */
import * as tf from "@tensorflow/tfjs-core";
import { attention, cachedAttention } from "../../compute/ops/attention.ts";
import { embed } from "../../compute/ops/embed.ts";
import { RowCache } from "../../compute/ops/row-cache.ts";
import type { Attend, Packed, Transformer } from "../transformer/model.ts";
import { relativeBuckets } from "../transformer/positions.ts";

/** Fewer inputs than the least wait for the pass that needs them. The most bounds a pass's time. */
const READ_AHEAD = { least: 128, most: 256 };

/** New positions at the end of one sequence. */
export interface Extension {
  source: number;
  /** The cache rows of the sequence so far. `extend` appends those of the new positions. */
  rows: number[];
  /** The ids of each new position. */
  inputs: ArrayLike<number>[];
  /** How many of the last positions need logits. */
  outputs: number;
}

export class CachedDecoder {
  readonly #own = new Map<string, { keys: RowCache; values: RowCache }>();
  readonly #ofSource: Record<string, { keys: tf.Tensor; values: tf.Tensor }> = {};
  readonly #sourceStarts: number[] = [0];
  readonly #sourceRows: Int32Array;
  #rowCount = 0;

  constructor(private readonly model: Transformer, private readonly source?: Packed) {
    source?.lengths.forEach((length, i) => this.#sourceStarts.push(this.#sourceStarts[i] + length));
    this.#sourceRows = new Int32Array(this.#sourceStarts.at(-1)!).map((_, row) => row);
    if (!source) return;
    this.#ofSource = tf.tidy(() => {
      const memory = model.encode(source);
      const blocks = Array.from(
        { length: model.config.decoderLayers },
        (_, i) => `decoder.${i}.cross`,
      );
      return Object.fromEntries(blocks.map((block) => [block, model.keysAndValues(block, memory)]));
    });
  }

  /** Takes the first inputs of a long prompt into the cache. False once under `least` are left. */
  readAhead(
    { inputs, ...sequence }: Omit<Extension, "outputs">,
    least = READ_AHEAD.least,
  ): boolean {
    if (inputs.length < least) return false;
    const part = { ...sequence, inputs: inputs.splice(0, READ_AHEAD.most), outputs: 0 };
    tf.tidy(() => void this.#run([part]));
    return true;
  }

  /** The logits of the positions that need them, in order. Call it inside `tf.tidy`. */
  extend(extensions: Extension[]): tf.Tensor {
    const { x, wanted } = this.#run(extensions);
    return this.model.logits(wanted.length < x.shape[0] ? embed(x, new Int32Array(wanted)) : x);
  }

  #run(extensions: Extension[]): { x: tf.Tensor; wanted: number[] } {
    const { model } = this;
    const [ids, positions, wanted, rows, starts, sources]: number[][] = [[], [], [], [], [], []];
    for (const extension of extensions) {
      extension.inputs.forEach((input, index) => {
        if (index >= extension.inputs.length - extension.outputs) wanted.push(positions.length);
        for (let i = 0; i < input.length; i++) ids.push(input[i]);
        positions.push(extension.rows.length);
        extension.rows.push(this.#rowCount++);
        starts.push(rows.length);
        sources.push(extension.source);
      });
      rows.push(...extension.rows);
    }
    const tokens = { ids: new Int32Array(ids), perToken: extensions[0].inputs[0].length };
    const x = model.layers(
      "decoder",
      model.embed("decoder", tokens, new Int32Array(positions)),
      this.#attendToSelf(new Int32Array(rows), starts, positions, wanted.length === 0),
      this.source && this.#attendToSource(sources, this.source),
    );
    return { x, wanted };
  }

  /** `inBulk` is for many positions of one sequence, which matrix multiplies do faster. */
  #attendToSelf(rows: Int32Array, starts: number[], positions: number[], inBulk: boolean): Attend {
    const { model } = this;
    const { heads, attentionScale: scale, positions: encoding } = model.config;
    const inputs = model.selfAttentionInputs("decoder", new Int32Array(positions));
    const counts = positions.map((position) => position + 1);
    const buckets = relativeBuckets(encoding, "decoder", counts.reduce((a, b) => Math.max(a, b)));
    return (block, x) => {
      if (!this.#own.has(block)) {
        this.#own.set(block, { keys: new RowCache(), values: new RowCache() });
      }
      const cache = this.#own.get(block)!;
      const { queries, bias, ...own } = inputs(block, x);
      const [keys, values] = [cache.keys.append(own.keys), cache.values.append(own.values)];
      if (!inBulk) {
        const lists = { heads, scale, buckets, rows, starts, counts };
        return cachedAttention({ queries, keys, values, bias }, lists);
      }
      const lengths = { queryLengths: [positions.length], keyLengths: [rows.length] };
      return attention(
        { queries, keys: embed(keys, rows), values: embed(values, rows), bias },
        { heads, scale, buckets, causal: true, ...lengths },
      );
    };
  }

  #attendToSource(sources: number[], { lengths }: Packed): Attend {
    const { model } = this;
    const settings = {
      heads: model.config.heads,
      scale: model.config.attentionScale,
      rows: this.#sourceRows,
      starts: sources.map((source) => this.#sourceStarts[source]),
      counts: sources.map((source) => lengths[source]),
    };
    return (block, x) =>
      cachedAttention(
        { queries: model.project(`${block}.query`, x), ...this.#ofSource[block] },
        settings,
      );
  }

  close(): void {
    tf.dispose(this.#ofSource);
    for (const { keys, values } of this.#own.values()) {
      keys.dispose();
      values.dispose();
    }
  }
}
