/** TensorFlow.js's WebGPU back end, made to notice errors, and to run our own shaders. */
import { WebGPUBackend } from "@tensorflow/tfjs-backend-webgpu";
import type * as tf from "@tensorflow/tfjs-core";
import { DeviceError } from "../errors.ts";

const ERROR_KINDS = ["validation", "out-of-memory", "internal"] as const;
const DISPATCHES_PER_SUBMIT = 128;
const MAX_GROUPS_ACROSS = 32_768;
/** Bindings start at multiples of 256 bytes. */
const ALIGNMENT_WORDS = 64;

/** What the base class keeps private. */
interface Recorder {
  commandEncoder: GPUCommandEncoder;
  computePassEncoder: GPUComputePassEncoder | null;
  dispatchCountInPass: number;
}

export interface Program {
  pipeline: GPUComputePipeline;
  layout: GPUBindGroupLayout;
}

/** Packed batches differ in size at every step, so buffers are pooled in a few sizes an octave. */
function pooledSize(bytes: number): number {
  const step = 2 ** Math.max(8, Math.floor(Math.log2(bytes)) - 1);
  return Math.ceil(bytes / step) * step;
}

export class Gpu extends WebGPUBackend {
  #failure?: DeviceError;
  #checked: Promise<unknown> = Promise.resolve();
  /** The arguments of all the dispatches that are not yet submitted, uploaded in one write. */
  #arguments!: { words: Int32Array<ArrayBuffer>; buffer: GPUBuffer };
  #argumentsUsed = 0;
  readonly #unused: GPUBuffer;

  constructor(
    device: GPUDevice,
    info: GPUAdapterInfo,
    private readonly onFailure: (error: DeviceError) => void,
  ) {
    super(device, info);
    for (const kind of ERROR_KINDS) device.pushErrorScope(kind);
    device.lost.then(({ message }) => this.#fail(`it was lost: ${message}`));
    const acquire = this.bufferManager.acquireBuffer.bind(this.bufferManager);
    const largest = device.limits.maxStorageBufferBindingSize & ~3;
    this.bufferManager.acquireBuffer = (bytes, ...rest) =>
      acquire(Math.max(bytes, Math.min(pooledSize(bytes), largest)), ...rest);
    this.#unused = device.createBuffer({ size: 4, usage: GPUBufferUsage.STORAGE });
    this.#reserveArguments(2 ** 18);
  }

  #fail(reason: string): DeviceError {
    if (!this.#failure) {
      this.onFailure(this.#failure = new DeviceError(`The GPU failed: ${reason}`));
    }
    return this.#failure;
  }

  /** Runs a call that a dead device may refuse on the spot. */
  #guarded<Result>(call: () => Result): Result {
    try {
      if (this.#failure) throw this.#failure;
      return call();
    } catch (error) {
      throw this.#fail((error as Error).message);
    }
  }

  /**
   * A failed command leaves zeros and says nothing, so no value is returned until all the work so
   * far is known to be sound, including what an earlier read is still checking.
   */
  override async read(dataId: object): Promise<Float32Array | Int32Array> {
    const data = this.tensorMap.get(dataId);
    const size = data.shape.reduce((a, b) => a * b, 1);
    const reading = this.#guarded(() =>
      data.resource ? this.getBufferData(data.resource as GPUBuffer) : undefined
    );
    const errors = ERROR_KINDS.map(() =>
      this.device.popErrorScope().then((error) => error && this.#fail(error.message))
    );
    for (const kind of ERROR_KINDS) this.device.pushErrorScope(kind);
    this.#checked = Promise.all([this.#checked, ...errors]).then(
      () => {},
      (error) => this.#fail(error.message),
    );
    const bytes = await reading?.catch((error) => void this.#fail(error.message));
    await this.#checked;
    if (this.#failure) throw this.#failure;
    if (!bytes) return (data.values as Float32Array).slice();
    return new (data.dtype === "float32" ? Float32Array : Int32Array)(bytes, 0, size).slice();
  }

  /** The engine calls this to move a tensor to WASM, which is only tried after a failure. */
  override readSync(dataId: object): ReturnType<WebGPUBackend["readSync"]> {
    if (this.#failure) throw this.#failure;
    return super.readSync(dataId);
  }

  override uploadToGPU(dataId: object): void {
    this.#guarded(() => super.uploadToGPU(dataId));
  }

  override submitQueue(): void {
    this.#guarded(() => {
      const { buffer, words } = this.#arguments;
      if (this.#argumentsUsed > 0) this.queue.writeBuffer(buffer, 0, words, 0, this.#argumentsUsed);
      this.#argumentsUsed = 0;
      super.submitQueue();
    });
  }

  #submit(): void {
    this.ensureCommandEncoderReady();
    this.endComputePassEncoder();
    this.submitQueue();
  }

  #reserveArguments(length: number): void {
    const usage = GPUBufferUsage.STORAGE | GPUBufferUsage.COPY_DST;
    this.#arguments = {
      words: new Int32Array(length),
      buffer: this.device.createBuffer({ size: 4 * length, usage }),
    };
  }

  #bindArguments(parts: ArrayLike<number>[]): GPUBufferBinding {
    const length = Math.ceil(parts.reduce((sum, part) => sum + part.length, 0) / ALIGNMENT_WORDS) *
      ALIGNMENT_WORDS;
    if (this.#argumentsUsed + length > this.#arguments.words.length) this.#submit();
    if (length > this.#arguments.words.length) this.#reserveArguments(2 * length);
    const { buffer, words } = this.#arguments;
    const start = this.#argumentsUsed;
    parts.reduce((at, part) => (words.set(part, at), at + part.length), start);
    this.#argumentsUsed += length;
    return { buffer, offset: 4 * start, size: 4 * length };
  }

  #bindTensor(tensor: tf.Tensor | undefined): GPUBufferBinding {
    if (!tensor) return { buffer: this.#unused };
    this.uploadToGPU(tensor.dataId);
    return { buffer: this.tensorMap.get(tensor.dataId).resource as GPUBuffer };
  }

  /** Binding 0 is the integers of `parts`, end to end; the tensors follow. */
  dispatch(
    { pipeline, layout }: Program,
    groups: number,
    parts: ArrayLike<number>[],
    tensors: (tf.Tensor | undefined)[],
  ): void {
    const buffers = tensors.map((tensor) => this.#bindTensor(tensor));
    const entries = [this.#bindArguments(parts), ...buffers].map((resource, binding) => ({
      binding,
      resource,
    }));
    const recorder = this as unknown as Recorder;
    this.ensureCommandEncoderReady();
    const pass = recorder.computePassEncoder ??= recorder.commandEncoder.beginComputePass();
    pass.setPipeline(pipeline);
    pass.setBindGroup(0, this.device.createBindGroup({ layout, entries }));
    pass.dispatchWorkgroups(
      Math.min(groups, MAX_GROUPS_ACROSS),
      Math.ceil(groups / MAX_GROUPS_ACROSS),
    );
    if (++recorder.dispatchCountInPass >= DISPATCHES_PER_SUBMIT) this.#submit();
  }
}

export async function openGpu(
  adapter: GPUAdapter,
  onFailure: (error: DeviceError) => void,
): Promise<Gpu> {
  const {
    maxBufferSize,
    maxStorageBufferBindingSize,
    maxComputeWorkgroupStorageSize,
    maxComputeWorkgroupSizeX,
    maxComputeInvocationsPerWorkgroup,
  } = adapter.limits;
  const requiredLimits = {
    maxBufferSize,
    maxStorageBufferBindingSize,
    maxComputeWorkgroupStorageSize,
    maxComputeWorkgroupSizeX,
    maxComputeInvocationsPerWorkgroup,
  };
  return new Gpu(await adapter.requestDevice({ requiredLimits }), adapter.info, onFailure);
}
