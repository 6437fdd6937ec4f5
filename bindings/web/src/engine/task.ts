/** The page's side of the engine. */

import { download, type Request } from "../program.ts";
import type { Job, News } from "./worker.ts";

/** The engine's module, which every worker shares. */
export class Engine {
  isLoaded = false;
  private loading: Promise<WebAssembly.Module> | undefined;

  /** `onChange` is called whenever the engine or one of its tasks has news. */
  constructor(readonly onChange: () => void) {}

  /** Downloads the module, once. After a failure the next call tries again. */
  async load(): Promise<WebAssembly.Module> {
    try {
      const module = await (this.loading ??= download("engine.wasm"));
      this.isLoaded = true;
      return module;
    } catch (error) {
      this.loading = undefined;
      throw error;
    } finally {
      this.onChange();
    }
  }
}

export interface TaskState<Answer, Progress> {
  answer?: Answer;
  progress?: Progress;
  error?: string;
}

/**
 * One question at a time, on a worker of its own, so that a long solve holds up nothing else.
 *
 * A search cannot be interrupted without shared memory, which needs headers that static hosts do not send. So
 * a question that is no longer wanted ends with its worker.
 */
export class Task<Answer, Progress = never> {
  private state: TaskState<Answer, Progress> = {};
  private key = "null";
  private worker: Worker | undefined;

  constructor(private readonly engine: Engine) {}

  /** What is known of `request` so far. It is started unless it was the last one asked; `null` asks nothing. */
  ask(request: Request | null): TaskState<Answer, Progress> {
    const key = JSON.stringify(request);
    if (key !== this.key) {
      if (this.key !== "null" && this.state.answer === undefined) this.release();
      [this.key, this.state] = [key, {}];
      if (request) void this.start(request, this.state);
    }
    return this.state;
  }

  /** Forgets the question, and frees the worker's memory. */
  reset(): void {
    this.ask(null);
    this.release();
  }

  private release(): void {
    this.worker?.terminate();
    this.worker = undefined;
  }

  private async start(request: Request, state: TaskState<Answer, Progress>): Promise<void> {
    const receive = (news: News) => {
      if (state !== this.state) return;
      Object.assign(state, news);
      this.engine.onChange();
    };
    try {
      const module = await this.engine.load();
      if (state !== this.state) return;
      this.worker ??= new Worker("worker.js", { type: "module" });
      this.worker.onmessage = (event: MessageEvent<News>) => receive(event.data);
      this.worker.onerror = () => receive({ error: "the engine could not be started" });
      this.worker.postMessage({ module, request } satisfies Job);
    } catch (error) {
      receive({ error: `the engine could not be loaded (${String(error)})` });
    }
  }
}
