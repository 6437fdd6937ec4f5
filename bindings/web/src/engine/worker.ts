/** The worker: runs each job that it is sent, and posts what becomes of it. */

import { Refusal, start, type Program, type Request } from "../program.ts";

export interface Job {
  module: WebAssembly.Module;
  request: Request;
}

export type News = { progress: unknown } | { answer: unknown } | { error: string };

const post = (news: News) => postMessage(news);
let program: Program | undefined;

onmessage = async ({ data: { module, request } }: MessageEvent<Job>) => {
  try {
    program ??= await start(module, (progress) => post({ progress }));
    post({ answer: program(request) });
  } catch (error) {
    const crash = `the engine stopped, perhaps for lack of memory (${String(error)})`;
    post({ error: error instanceof Refusal ? error.message : crash });
  }
};
