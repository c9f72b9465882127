// The modules that wasm/CMakeLists.txt links.
declare module '*-core.js' {
  const createCore: import('./serve.js').CreateCore;
  export default createCore;
}
