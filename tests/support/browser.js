import { once } from 'node:events';
import { createServer } from 'node:http';

import { chromium } from 'playwright-core';
import sirv from 'sirv';

import { which } from '../../.tools/shell.js';

/** The headers that give a page shared memory, and so threads. */
export const isolation = {
  'Cross-Origin-Opener-Policy': 'same-origin',
  'Cross-Origin-Embedder-Policy': 'require-corp',
};

export function launchBrowser() {
  return chromium.launch({ executablePath: process.env.CHROMIUM ?? which('chromium') });
}

/** Serves a folder on a free local port, with these headers on every file. */
export async function serve(folder, headers = {}) {
  const setHeaders = (response) => response.setHeaders(new Headers(headers));
  const server = createServer(sirv(folder, { dev: true, setHeaders })).listen(0, '127.0.0.1');
  await once(server, 'listening');
  return {
    url: `http://127.0.0.1:${server.address().port}/`,
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}
