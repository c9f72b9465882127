// The npm package's scripts. Each entry becomes one file: without a bundler of its own, a page would
// spend half of its first call fetching modules one level after another.

const entries = ['index', 'index.node', 'workers/plain', 'workers/threads', 'workers/node'];

export default entries.map((entry) => ({
  input: `wasm/src/${entry}.ts`,
  external: [/^node:/, /-core\.js$/],
  makeAbsoluteExternalsRelative: false,
  transform: { target: 'es2022' },
  output: { file: `build/package/${entry}.js` },
}));
