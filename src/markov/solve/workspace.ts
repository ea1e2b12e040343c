import { LimitError } from "../../text/errors.js";
import { KERNELS_BASE64 } from "./kernels.generated.js";

type Substitution = (
  vector: number,
  factor: number,
  fronts: number,
  frontStart: number,
  boundaryStart: number,
  boundaries: number,
  local: number,
) => void;

/** The functions of `kernels/`, where they are documented. */
export interface Kernels {
  readonly memory: WebAssembly.Memory;
  runProgram(rows: number, rowCount: number, terms: number, slots: number, prime: number, keepQuotient: boolean): void;
  addScaledLane(to: number, from: number, factors: number, count: number): void;
  clearFront(front: number, rows: number): void;
  mapRows(rowOf: number, firstPivot: number, pivots: number, boundary: number, boundarySize: number): void;
  addEntries(
    front: number,
    rowOf: number,
    firstPivot: number,
    pivots: number,
    starts: number,
    positions: number,
    weights: number,
  ): void;
  addUpdate(front: number, rowOf: number, update: number, boundary: number, size: number, scratch: number): void;
  eliminate(
    outward: number,
    inward: number,
    rows: number,
    pivots: number,
    inversePivots: number,
    scratch: number,
  ): void;
  saveFactor(front: number, rows: number, pivots: number, inversePivots: number, factor: number): void;
  saveUpdate(front: number, rows: number, pivots: number, update: number): void;
  readonly substituteForward: Substitution;
  readonly substituteBackward: Substitution;
}

const PAGE_BYTES = 65536;
/** WebAssembly addresses 4 GiB. */
export const MAX_WORKSPACE_BYTES = 2 ** 32 - 2 * PAGE_BYTES;
/** How long an unused workspace is kept. Its memory cannot shrink, so only dropping it frees that. */
const IDLE_MILLISECONDS = 2000;
/** Enough for most exact solves. Pages that are never written cost no memory. */
const LEAST_BYTES = 2 ** 24;

function allocating<Result>(allocate: () => Result): Result {
  try {
    return allocate();
  } catch {
    throw new LimitError("out-of-memory", "The solver ran out of WebAssembly memory. Use a smaller game.");
  }
}

/** An instance of the kernels, with its memory handed out front to back. */
export class Workspace {
  readonly kernels: Kernels;
  private used = 0;

  constructor(kernels: Kernels) {
    this.kernels = kernels;
  }

  clear(): void {
    this.used = 1024;
  }

  /** The address of `bytes` bytes with arbitrary contents. Views made earlier are no longer valid. */
  reserve(bytes: number): number {
    const address = this.used;
    this.used += Math.ceil(bytes / 64) * 64;
    const { memory } = this.kernels;
    const missing = this.used - memory.buffer.byteLength;
    if (missing > 0) allocating(() => memory.grow(Math.ceil(missing / PAGE_BYTES)));
    return address;
  }

  /** Copies an array in, and returns its address. */
  store(array: Int32Array | Float64Array): number {
    const address = this.reserve(array.byteLength);
    if (array instanceof Int32Array) this.integers(address, array.length).set(array);
    else this.doubles(address, array.length).set(array);
    return address;
  }

  doubles(address: number, length: number): Float64Array {
    return new Float64Array(this.kernels.memory.buffer, address, length);
  }

  integers(address: number, length: number): Int32Array {
    return new Int32Array(this.kernels.memory.buffer, address, length);
  }
}

let compiled: Promise<WebAssembly.Module> | undefined;
let idle: Workspace | undefined;
let idleTimer: ReturnType<typeof setTimeout> | undefined;

async function createWorkspace(bytes: number): Promise<Workspace> {
  compiled ??= WebAssembly.compile(Uint8Array.from(atob(KERNELS_BASE64), (letter) => letter.charCodeAt(0)));
  const memory = allocating(() => new WebAssembly.Memory({ initial: Math.ceil(bytes / PAGE_BYTES) }));
  const instance = await WebAssembly.instantiate(await compiled, { env: { memory } });
  return new Workspace(instance.exports as unknown as Kernels);
}

/**
 * Lends an empty workspace, which no concurrent job shares. Give its `bytes` if they are known: growing detaches a buffer,
 * and once that has happened on a thread, V8 checks every access to a typed array, which slows all loops by a fifth.
 */
export async function withWorkspace<Result>(
  use: (workspace: Workspace) => Result | Promise<Result>,
  bytes = 0,
): Promise<Result> {
  const spare = idle && idle.kernels.memory.buffer.byteLength >= bytes ? idle : undefined;
  idle = undefined;
  const workspace = spare ?? (await createWorkspace(Math.min(MAX_WORKSPACE_BYTES, LEAST_BYTES + 1.25 * bytes)));
  workspace.clear();
  try {
    return await use(workspace);
  } finally {
    idle = workspace;
    clearTimeout(idleTimer);
    idleTimer = setTimeout(() => {
      idle = undefined;
    }, IDLE_MILLISECONDS);
    // Browsers have no `unref`; in Node the timer must not keep the process alive.
    idleTimer.unref?.();
  }
}
