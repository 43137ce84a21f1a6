/**
 * The GPU failed. Nothing computed on it is returned; load the model again, and it runs on WASM.
 */
export class DeviceError extends Error {
  override name = "DeviceError";
}
