import { defineConfig } from 'vite';

// The page works without these headers. With them, one picture is shared among all the cores.
const headers = {
  'Cross-Origin-Opener-Policy': 'same-origin',
  'Cross-Origin-Embedder-Policy': 'require-corp',
};

export default defineConfig({
  base: './',
  build: { outDir: '../build/web', emptyOutDir: true },
  worker: { format: 'es' },
  server: { headers, fs: { allow: ['..'] } },
  preview: { headers },
});
