/** int8 matrices: each row has its own scale. */

export interface QuantisedRows {
  bytes: Int8Array;
  scales: Float32Array;
}

export function quantiseRows(values: Float32Array, width: number): QuantisedRows {
  const bytes = new Int8Array(values.length);
  const scales = new Float32Array(values.length / width);
  for (let row = 0, start = 0; row < scales.length; row++, start += width) {
    let largest = 0;
    for (let i = start; i < start + width; i++) largest = Math.max(largest, Math.abs(values[i]));
    scales[row] = largest / 127;
    for (let i = start; i < start + width; i++) bytes[i] = Math.round(values[i] / scales[row]);
  }
  return { bytes, scales };
}

export function dequantiseRows({ bytes, scales }: QuantisedRows): Float32Array {
  const values = new Float32Array(bytes.length);
  const width = bytes.length / scales.length;
  for (let row = 0, i = 0; row < scales.length; row++) {
    for (const end = i + width; i < end; i++) values[i] = bytes[i] * scales[row];
  }
  return values;
}
