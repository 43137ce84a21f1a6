/**
 * A small typed generator of WebAssembly. Running a TypeScript function over `Int` and `Vec`
 * values writes down one WASM function. A value is an expression, computed anew wherever it is
 * used: `hold` computes it once, and `variable` makes one that can change.
 */

type Code = number | readonly Code[];

function unsigned(value: number): Code {
  return value < 128 ? value : [value & 127 | 128, unsigned(value >>> 7)];
}

function signed(value: number): Code {
  return value >= -64 && value < 64 ? value & 127 : [value & 127 | 128, signed(value >> 7)];
}

function flatten(code: Code, bytes: number[] = []): number[] {
  if (typeof code === "number") bytes.push(code);
  else for (const part of code) flatten(part, bytes);
  return bytes;
}

function sized(code: Code): Code {
  const bytes = flatten(code);
  return [unsigned(bytes.length), bytes];
}

const I32 = 0x7f;
const V128 = 0x7b;
const simd = (opcode: number): Code => [0xfd, unsigned(opcode)];

export interface Flavour {
  relaxed: boolean;
  /** One instruction adds the dot products of four bytes to 32-bit sums. */
  fusedDot: boolean;
}

/** The function being written. */
let current: { parameters: number; locals: number[]; body: Code[] } & Flavour;

export type IntLike = Int | number;
export type VecLike = Vec | number;

/** A 32-bit integer: a count, an address or a truth value. Comparisons are unsigned. */
export class Int {
  constructor(readonly code: Code) {}
  #apply(opcode: number, other: IntLike): Int {
    return new Int([this.code, int(other).code, opcode]);
  }
  add = (other: IntLike): Int => this.#apply(0x6a, other);
  sub = (other: IntLike): Int => this.#apply(0x6b, other);
  mul = (other: IntLike): Int => this.#apply(0x6c, other);
  and = (other: IntLike): Int => this.#apply(0x71, other);
  shiftRight = (bits: number): Int => this.#apply(0x76, bits);
  equals = (other: IntLike): Int => this.#apply(0x46, other);
  below = (other: IntLike): Int => this.#apply(0x49, other);
  atLeast = (other: IntLike): Int => this.#apply(0x4f, other);
  min(other: IntLike): Int {
    return new Int([this.code, int(other).code, this.below(other).code, 0x1b]);
  }
  /** The address of a 4-byte element of the array that starts here. */
  at(index: IntLike): Int {
    return this.add(int(index).mul(4));
  }
}

/** Four lanes: floats, unless a method's name says otherwise. A number is that float in each. */
export class Vec {
  constructor(readonly code: Code) {}
  #apply(opcode: number, ...others: (VecLike | Int)[]): Vec {
    const operands = others.map((other) => (other instanceof Int ? other : vec(other)).code);
    return new Vec([this.code, operands, simd(opcode)]);
  }
  add = (other: VecLike): Vec => this.#apply(228, other);
  sub = (other: VecLike): Vec => this.#apply(229, other);
  mul = (other: VecLike): Vec => this.#apply(230, other);
  div = (other: VecLike): Vec => this.#apply(231, other);
  /** `min` and `max` keep this value's NaN, and ignore the other's. */
  min = (other: VecLike): Vec => this.#apply(234, other);
  max = (other: VecLike): Vec => this.#apply(235, other);
  abs = (): Vec => this.#apply(224);
  negate = (): Vec => this.#apply(225);
  sqrt = (): Vec => this.#apply(227);
  /** Comparisons give all ones or all zeros in each lane. */
  lessThan = (other: VecLike): Vec => this.#apply(67, other);
  greaterThan = (other: VecLike): Vec => this.#apply(68, other);
  intAtLeast = (other: Vec): Vec => this.#apply(64, other);
  and = (other: VecLike): Vec => this.#apply(78, other);
  andNot = (other: Vec): Vec => this.#apply(79, other);
  xor = (other: Vec): Vec => this.#apply(81, other);
  intAdd = (other: Vec): Vec => this.#apply(174, other);
  intMul = (other: Vec): Vec => this.#apply(181, other);
  shiftLeft = (bits: IntLike): Vec => this.#apply(171, int(bits));
  shiftRight = (bits: number): Vec => this.#apply(173, int(bits));
  signedShiftRight = (bits: number): Vec => this.#apply(172, int(bits));
  intToFloat = (): Vec => this.#apply(250);
  any = (): Int => new Int([this.code, simd(83)]);

  /** this × factor + addend. */
  mulAdd(factor: VecLike, addend: VecLike): Vec {
    return current.relaxed ? this.#apply(0x105, factor, addend) : this.mul(factor).add(addend);
  }

  /** Adds to `sums` each lane's dot product of four signed bytes with four bytes from 0 to 127. */
  dotBytes(sevenBit: Vec, sums: Vec, ones: Vec): Vec {
    if (!current.relaxed) {
      const [even, odd] = [this.#apply(139, int(8)), this].map((half) => half.#apply(140, int(8)));
      return even.#apply(186, sevenBit.and(ints(0x007f007f)))
        .intAdd(odd.#apply(186, sevenBit.#apply(140, int(8)))).intAdd(sums);
    }
    if (current.fusedDot) return this.#apply(0x113, sevenBit, sums);
    // Where V8 has to imitate that, it builds its vector of 16-bit ones anew each time.
    return this.#apply(0x112, sevenBit).#apply(186, ones).intAdd(sums);
  }

  firstLane = (): Int => new Int([this.code, simd(27), 0]);
  withFirstLane = (bits: Int): Vec => new Vec([this.code, bits.code, simd(28), 0]);

  /** Picks lanes: 0 to 3 are this value's, and 4 to 7 the other's. */
  shuffle(other: Vec, ...lanes: [number, number, number, number]): Vec {
    return this.shuffleBytes(other, lanes.flatMap((lane) => [0, 1, 2, 3].map((i) => 4 * lane + i)));
  }
  shuffleBytes(other: Vec, bytes: number[]): Vec {
    return new Vec([this.code, other.code, simd(13), bytes]);
  }
}

export function int(value: IntLike): Int {
  return value instanceof Int ? value : new Int([0x41, signed(value | 0)]);
}

/**
 * The address of 32 KiB that a kernel may use while it runs, which differs by thread. V8 checks the
 * bounds of every access but those at a constant address, so the hottest loads are made from here.
 * Give it to a load or store as it is, with an offset: a sum would be checked.
 */
export const fixed = new Int([0x41, -1, -2, -3, -4, -5]);

function constant(lanes: Float32Array | Int32Array): Vec {
  return new Vec([simd(12), [...new Uint8Array(lanes.buffer)]]);
}

export function vec(value: VecLike): Vec {
  return value instanceof Vec ? value : constant(new Float32Array(4).fill(value));
}

/** Integer lanes: four of them, or one for all. */
export function ints(...lanes: number[]): Vec {
  return constant(Int32Array.from({ length: 4 }, (_, lane) => lanes[lane % lanes.length]));
}

/** The integer's bits in each lane. A float parameter arrives so: see `floatBits`. */
export function splat(bits: Int): Vec {
  return new Vec([bits.code, simd(17)]);
}

export function intToFloats(value: Int): Vec {
  return splat(value).intToFloat();
}

const access = (offset: number): Code => [0, unsigned(offset)];

export function load(address: IntLike, offset = 0): Vec {
  return new Vec([int(address).code, simd(0), access(offset)]);
}

export function loadSplat(address: IntLike, offset = 0): Vec {
  return new Vec([int(address).code, simd(9), access(offset)]);
}

export function loadInt(address: IntLike, offset = 0): Int {
  return new Int([int(address).code, 0x28, access(offset)]);
}

export function store(address: IntLike, value: Vec | Int, offset = 0): void {
  const opcode = value instanceof Vec ? simd(11) : 0x36;
  current.body.push([int(address).code, value.code, opcode, access(offset)]);
}

/** Stores the first lane alone. */
export function storeLane(address: IntLike, value: Vec, offset = 0): void {
  current.body.push([int(address).code, value.code, simd(90), access(offset), 0]);
}

export type Variable<Value> = Value & { set(value: Value): void };

export function variable<Value extends Int | Vec>(initial: Value): Variable<Value> {
  const isVec = initial instanceof Vec;
  const index = unsigned(current.parameters + current.locals.push(isVec ? V128 : I32) - 1);
  const set = (value: Value) => void current.body.push([value.code, 0x21, index]);
  set(initial);
  return Object.assign(new (isVec ? Vec : Int)([0x20, index]) as Value, { set });
}

export const hold: <Value extends Int | Vec>(value: Value) => Value = variable;

export function when(condition: Int, then: () => void, otherwise?: () => void): void {
  current.body.push([condition.code, 0x04, 0x40]);
  then();
  current.body.push(0x05);
  otherwise?.();
  current.body.push(0x0b);
}

/** Runs `body` for start, start + step, … while below `end`. */
export function loop(start: IntLike, end: IntLike, step: IntLike, body: (at: Int) => void): void {
  const [at, limit] = [variable(int(start)), hold(int(end))];
  when(at.below(limit), () => {
    current.body.push([0x03, 0x40]);
    body(at);
    at.set(at.add(step));
    current.body.push([at.below(limit).code, 0x0d, 0, 0x0b]);
  });
}

export function repeatWhile(condition: () => Int, body: () => void): void {
  current.body.push([0x03, 0x40]);
  when(condition(), () => {
    body();
    current.body.push([0x0c, 1]);
  });
  current.body.push(0x0b);
}

/** Straight-line code that can be left early. `leaveIf` must not be inside a nested construct. */
export function block(body: (leaveIf: (condition: Int) => void) => void): void {
  current.body.push([0x02, 0x40]);
  body((condition) => current.body.push([condition.code, 0x0d, 0]));
  current.body.push(0x0b);
}

/** A module's bytes, but -1 to -5 stand for the five bytes of the fixed address. */
export type Template = Int16Array;

export function relocate(template: Template, fixedAddress: number): Uint8Array<ArrayBuffer> {
  const bytes = new Uint8Array(template);
  for (let at = 0; (at = template.indexOf(-1, at)) >= 0;) {
    for (let i = 0; i < 5; i++) bytes[at++] = fixedAddress >> 7 * i & 127 | (i < 4 ? 128 : 0);
  }
  return bytes;
}

export function instantiate(template: Template, memory: WebAssembly.Memory, fixedAddress: number) {
  const module = new WebAssembly.Module(relocate(template, fixedAddress));
  return new WebAssembly.Instance(module, { heap: { memory } }).exports.run as CallableFunction;
}

export interface Target extends Flavour {
  name: string;
  shared: boolean;
  pages: number;
}

/**
 * A module that imports `heap.memory`, of at least `pages` pages, and exports `run`, which takes
 * as many integers as `write` does.
 */
export function assemble(
  write: (...parameters: Int[]) => void,
  { name, shared, pages, ...flavour }: Target,
): Template {
  current = { parameters: write.length, locals: [], body: [], ...flavour };
  const parameters = Array.from({ length: write.length }, (_, index) => new Int([0x20, index]));
  write(...parameters);
  const text = (value: string) => sized([...new TextEncoder().encode(value)]);
  const locals = [unsigned(current.locals.length), current.locals.map((type) => [1, type])];
  const limits = shared ? [3, unsigned(pages), unsigned(65_536)] : [0, unsigned(pages)];
  return new Int16Array(flatten([
    [0, 0x61, 0x73, 0x6d, 1, 0, 0, 0],
    [1, sized([1, 0x60, sized(parameters.map(() => I32)), 0])], // the function's type
    [2, sized([1, text("heap"), text("memory"), 2, limits])], // imports
    [3, sized([1, 0])], // functions
    [7, sized([1, text("run"), 0, 0])], // exports
    [10, sized([1, sized([locals, current.body, 0x0b])])], // code
    [0, sized([text("name"), 1, sized([1, 0, text(name)])])], // the name that profiles show
  ]));
}
