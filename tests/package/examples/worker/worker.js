// The library never blocks its caller, so a worker is only for your own heavy code.
// Under a bundler, import from 'atomsmith'.
import { runTrial } from '../node_modules/atomsmith/build/package/index.js';

runTrial({ algorithm: 'auto', snrDb: 30 }).then(({ recovered }) => {
  postMessage(`${Math.round(recovered.at(-1))}% of the atoms found`);
});
