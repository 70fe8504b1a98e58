import { importTfjsWithWebGpu, type WebGpuBackend } from "../../deps/tfjs.ts";
import { plainLstm } from "../tfjs/lstm.ts";
import { isAddonLoaded, preferAddonCppRuntime } from "../load_order.ts";
import type { Backend } from "../tfjs/ops.ts";
import { type Gpu, requestGpu, throwingErrors } from "./device.ts";

/** TensorFlow.js on Deno's WebGPU. */
export interface WebGpu extends Backend, Gpu {}

let loaded: WebGpu | undefined;

/** A thread has one device, as it has one TensorFlow.js. */
export async function loadWebGpu(): Promise<WebGpu> {
  loaded ??= await register();
  if (!await loaded.tf.setBackend("webgpu")) throw new Error("TensorFlow.js refused the device");
  return loaded;
}

async function register(): Promise<WebGpu> {
  // libtensorflow exports parts of its own zstd. Mesa's shader cache would call them, and crash.
  if (Deno.build.os === "linux" && isAddonLoaded()) {
    throw new Error(
      "this process has loaded the TensorFlow addon, which would crash a graphics driver that is " +
        "loaded after it. Use a process of its own",
    );
  }
  preferAddonCppRuntime();
  const { device, info } = await requestGpu(navigator.gpu);
  const { tf, WebGPUBackend } = await importTfjsWithWebGpu();
  tf.enableProdMode();
  // Otherwise small tensors are worked on in JavaScript, and a small check would run no shader.
  tf.env().set("WEBGPU_CPU_FORWARD", false);
  const backend = new WebGPUBackend(device, info);
  // The package's own way of requesting a device fails on Deno. Its kernels stay registered.
  tf.removeBackend("webgpu");
  tf.registerBackend("webgpu", () => backend);
  return {
    tf,
    device,
    info,
    lstm: plainLstm(tf),
    upload: ({ dataId }) => backend.uploadToGPU(dataId),
    watch: (work) =>
      throwingErrors(device, async () => {
        try {
          return await work();
        } finally {
          releaseIdleBuffers(backend);
        }
      }),
  };
}

/** The part of the backend's buffer pool that it does not make public. */
interface BufferPool {
  freeBuffers: Map<string, GPUBuffer[]>;
  usedBuffers: Map<string, GPUBuffer[]>;
  numFreeBuffers: number;
}

/**
 * The backend keeps every buffer for a later tensor of exactly that size. Here sizes are ever new,
 * so the pool would grow until the GPU is full. After a failure it also holds invalid buffers.
 */
function releaseIdleBuffers(backend: WebGpuBackend): void {
  // Work that a failure left half recorded holds buffers until it is submitted.
  backend.ensureCommandEncoderReady();
  backend.endComputePassEncoder();
  backend.submitQueue();
  const pool = backend.bufferManager as unknown as BufferPool;
  for (const [key, buffers] of pool.freeBuffers) {
    for (const buffer of buffers.splice(0)) {
      backend.bufferManager.numBytesAllocated -= buffer.size;
      buffer.destroy();
    }
    if (pool.usedBuffers.get(key)?.length) continue;
    pool.freeBuffers.delete(key);
    pool.usedBuffers.delete(key);
  }
  pool.numFreeBuffers = 0;
}
