// Runs the library in workers, so that the page never waits for it.

import { type Remote, wrap } from "comlink";
import engineUrl from "../../generated/engine_bg.wasm?url";
import pictureUrl from "../../generated/picture_bg.wasm?url";
import type { Calls, Library, Reply } from "./protocol";

export interface CallOptions {
  /** The bytes that the request is about. */
  file?: Uint8Array;
  signal?: AbortSignal;
}

interface Running {
  worker: Worker;
  library: Remote<Library>;
  /** Rejects if the worker's script cannot be loaded. */
  broken: Promise<never>;
}

/** Compiles a module when it is first wanted, and again after a failure. */
function lazyModule(url: string, whenMissing: string): () => Promise<WebAssembly.Module> {
  let compiled: Promise<WebAssembly.Module> | undefined;
  async function compile(): Promise<WebAssembly.Module> {
    const response = await fetch(url).catch(() => undefined);
    if (!response?.ok) {
      compiled = undefined;
      throw new Error(whenMissing);
    }
    // Not every static host gives WebAssembly the type that streaming demands.
    return WebAssembly.compile(await response.arrayBuffer());
  }
  return () => (compiled ??= compile());
}

function whenAborted(signal: AbortSignal): Promise<never> {
  return new Promise((_, reject) => signal.addEventListener("abort", () => reject(signal.reason), { once: true }));
}

/** One worker, which takes calls in turn. Cancelling a call ends the worker, and the next call starts another. */
class Engine {
  #running: Running | undefined;
  #queue: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly spawn: () => Worker,
    private readonly module: () => Promise<WebAssembly.Module>,
  ) {}

  call<Name extends keyof Calls>(name: Name, request: Calls[Name][0], options: CallOptions = {}) {
    const reply = this.#queue.then(() => this.#run<Calls[Name][1]>({ call: name, ...request }, options));
    this.#queue = reply.catch(() => undefined);
    return reply;
  }

  async #run<T>(request: object, { file = new Uint8Array(), signal }: CallOptions): Promise<T> {
    signal?.throwIfAborted();
    const aborted = signal ? [whenAborted(signal)] : [];
    const module = await Promise.race([this.module(), ...aborted]);
    this.#running ??= this.#start();
    const { worker, library, broken } = this.#running;
    let reply: Reply<T>;
    try {
      const answered = library.load(module).then(() => library.call(JSON.stringify(request), file));
      reply = JSON.parse(await Promise.race([answered, broken, ...aborted]));
    } catch (cause) {
      worker.terminate();
      this.#running = undefined;
      signal?.throwIfAborted();
      throw new Error("The solver stopped unexpectedly. Nothing is lost: try again, or reload the page.", { cause });
    }
    if ("error" in reply) {
      throw new Error(reply.error);
    }
    return reply.ok;
  }

  #start(): Running {
    const worker = this.spawn();
    const broken = new Promise<never>((_, reject) => worker.addEventListener("error", reject));
    return { worker, library: wrap<Library>(worker), broken };
  }
}

const engineModule = lazyModule(engineUrl, "The solver could not be fetched. Go online and reload the page.");
const spawnEngine = () => new Worker(new URL("../workers/engine.ts", import.meta.url), { type: "module" });

/** For moves and edits, which must never wait behind a search. */
export const referee = new Engine(spawnEngine, engineModule);

/** For whatever may take long. */
export const solver = new Engine(spawnEngine, engineModule);

export const pictureReader = new Engine(
  () => new Worker(new URL("../workers/picture.ts", import.meta.url), { type: "module" }),
  lazyModule(pictureUrl, "The picture reader is fetched the first time that you use it. Go online once and try again."),
);
