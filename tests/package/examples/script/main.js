// Any copy of the package's build/package folder will do, on this origin or on a CDN.
import { runTrial } from '../node_modules/atomsmith/build/package/index.js';

const { recovered } = await runTrial({ algorithm: 'auto', snrDb: 30 });
document.querySelector('output').value = `${Math.round(recovered.at(-1))}% of the atoms found`;
