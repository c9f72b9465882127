import { browser } from './browser.js';
import type { Platform } from './protocol.js';

export interface Configuration {
  /**
   * Where a .wasm file is, if not beside the package's scripts. It gets the file's name, and returns
   * a URL, or in Node a path or a `file:` URL.
   */
  locateWasm?: ((file: string) => string | URL) | undefined;
}

export const settings: Configuration & { platform: Platform } = { platform: browser };

/** Changes how workers load from now on. Call it before anything else; most programs never do. */
export function configure({ locateWasm }: Configuration): void {
  settings.locateWasm = locateWasm;
}
