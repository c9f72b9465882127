import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['tests/**/*.test.{js,ts}'],
    // The tests start threads and browsers of their own.
    fileParallelism: false,
    testTimeout: 120_000,
    hookTimeout: 120_000,
    // Node loads the package as it would for any user, untouched by Vite.
    server: { deps: { external: [/build\/package/] } },
  },
});
