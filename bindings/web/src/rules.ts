/** The rules module. Its answers take no time, so it runs beside the page. */

import { download, start, type Program, type Request } from "./program.ts";
import type { Choices, View } from "./types.ts";

export class Rules {
  readonly choices: Choices;

  private constructor(private readonly program: Program) {
    this.choices = program({ ask: "choices" }) as Choices;
  }

  static async load(): Promise<Rules> {
    return new Rules(await start(await download("rules.wasm")));
  }

  /** The game that `request` leads to. Throws a `Refusal` if the library refuses it. */
  view(request: Request, file?: Uint8Array): View {
    return this.program(request, file) as View;
  }
}
