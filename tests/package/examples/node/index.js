// Run with `node index.js`.

import { encode, learn, makeProblem, scoreRecovery } from 'atomsmith';

// 2,000 noisy signals, each made of 3 out of 30 hidden atoms.
const problem = await makeProblem({ signals: 2000, snrDb: 30 });

const { dictionary } = await learn(problem.signals, { atoms: 30, sparsity: 3 });
const codes = await encode(problem.signals, dictionary, { sparsity: 3 });
const { percent } = await scoreRecovery(problem.dictionary, dictionary);

console.log(`${codes.values.length} coefficients, ${Math.round(percent)}% of the atoms found`);
