import {
  algorithms,
  createLearner,
  defaults,
  FormatError,
  learn,
  makeProblem,
  restoreLearner,
  runRace,
  runTrial,
  scoreRecovery,
  summarizeTrials,
} from 'atomsmith';
import { describe, expect, test } from 'vitest';

import { converted, dot, expectRefusal, matrix, precisions, rowsOf, sliceRows } from './support.js';

const problem = await makeProblem({ signals: 600, snrDb: 30 });
const { signals } = problem;
const shape = { atoms: 30, sparsity: 3 };

describe('learn', () => {
  test.each([1, 1e-6, 1e6])('recovers hidden atoms from floats at scale %d', async (scale) => {
    const data = Float32Array.from(signals.data, (value) => value * scale);
    const { dictionary, history } = await learn({ ...signals, data }, shape);
    expect(dictionary).toMatchObject({ data: expect.any(Float32Array), rows: 30, cols: 20 });
    expect((await scoreRecovery(problem.dictionary, dictionary)).percent).toBe(100);
    expect(history.at(-1).error).toBeLessThan(history[0].error);
  });

  test.each(algorithms)('$name gives unit atoms from degenerate data', async ({ name, plain }) => {
    const rule = plain ? { sparsity: 1 } : { blockSize: 1, blockSparsity: 1 };
    for (const rows of [Array(4).fill([1, 0]), Array(4).fill([0, 0]), [[1, 2]]]) {
      const options = { algorithm: name, atoms: 3, epochs: 2, ...rule };
      const { dictionary } = await learn(matrix(rows), options);
      for (const atom of rowsOf(dictionary)) expect(dot(atom, atom)).toBeCloseTo(1, 9);
    }
  });

  test('has valid defaults for any shape', async () => {
    expect((await learn(matrix([[5]]))).dictionary.cols).toBe(1);
  });

  test('is not affected by hidden values', async () => {
    const mask = Uint8Array.from(signals.data, (_, i) => i % 7 === 0);
    const hiding = (value) => ({
      ...signals,
      data: signals.data.map((x, i) => (mask[i] ? value : x)),
    });
    const options = { ...shape, epochs: 2, mask };
    expect(await learn(hiding(NaN), options)).toEqual(await learn(hiding(1e9), options));
  });

  test('starts from init', async () => {
    const options = { sparsity: 3, algorithm: 'mod', epochs: 1, init: problem.dictionary };
    const { dictionary } = await learn(signals, options);
    expect((await scoreRecovery(problem.dictionary, dictionary)).nearest).toEqual([
      ...Array(30).keys(),
    ]);
  });

  test('learns blocks', async () => {
    const { length, atoms, blockSize, sparsity, signals } = defaults.blockRace;
    const hidden = await makeProblem({ length, atoms, blockSize, sparsity, signals });
    const found = await learn(hidden.signals, { atoms, blockSize, blockSparsity: sparsity });
    const blocks = { trueBlocks: hidden.blocks, learnedBlocks: found.blocks };
    const { percent } = await scoreRecovery(hidden.dictionary, found.dictionary, blocks);
    expect(percent).toBeGreaterThanOrEqual(90);
  });
});

describe.each(precisions)('a learner of %s', (_, Type) => {
  const data = converted(signals, Type);

  test.each(['auto', 'ksvd', 'pure'])('steps %s to what learn gives', async (algorithm) => {
    const options = { ...shape, algorithm, epochs: 3 };
    using learner = await createLearner(options);
    expect(await learner.step(data)).toMatchObject({ epoch: 1 });
    expect(learner.done).toBe(false);
    expect(await learner.fit(data)).toStrictEqual(await learn(data, options));
    expect(learner.done).toBe(true);
  });

  test('gives the same bits however a stream is cut or saved', async () => {
    const options = { atoms: 4, sparsity: 2, algorithm: 'rls' };
    const [whole, cut] = [await createLearner(options), await createLearner(options)];
    await whole.partialFit(sliceRows(data, 0, 10));
    await cut.partialFit(sliceRows(data, 0, 1));
    const restored = await restoreLearner(Buffer.from(await cut.save()));
    for (const learner of [cut, restored]) {
      await learner.partialFit(sliceRows(data, 1, 10));
      expect(await learner.result()).toStrictEqual(await whole.result());
    }
    expect((await whole.result()).dictionary.data).toBeInstanceOf(Type);
  });
});

describe('a learner', () => {
  test('runs unawaited calls in order, on the data as it was', async () => {
    const options = { ...shape, algorithm: 'rls' };
    const [hasty, whole] = [await createLearner(options), await createLearner(options)];
    const chunk = { data: new Float64Array(100 * 20), rows: 100, cols: 20 };
    for (let first = 0; first < 600; first += 100) {
      chunk.data.set(sliceRows(signals, first, first + 100).data);
      hasty.partialFit(chunk);
    }
    await whole.partialFit(signals);
    expect(await hasty.result()).toEqual(await whole.result());
  });

  test('goes on after a refusal or an abort as if neither had happened', async () => {
    const options = { ...shape, algorithm: 'pure', epochs: 4 };
    const learner = await createLearner(options);
    const controller = new AbortController();
    const onProgress = ({ epoch }) => epoch === 3 && controller.abort();
    const fit = learner.fit(signals, { signal: controller.signal, onProgress });
    await expect(fit).rejects.toMatchObject({ name: 'AbortError' });
    expect((await learner.result()).history).toHaveLength(2);
    await expectRefusal(learner.step(matrix([[1, 2]])), 'signals');
    expect(await learner.fit(signals)).toEqual(await learn(signals, options));
  });

  test('rejects a waiting call at once when it is aborted, and keeps the order', async () => {
    const learner = await createLearner({ ...shape, algorithm: 'mod', epochs: 1e9 });
    const [running, waiting] = [new AbortController(), new AbortController()];
    const events = [];
    const fit = learner.fit(signals, { signal: running.signal }).catch(() => events.push('fit'));
    const step = learner.step(signals, { signal: waiting.signal });
    const saved = learner.save().then(() => events.push('save'));
    waiting.abort('not now');
    await expect(step).rejects.toBe('not now');
    await expect(learner.step(signals, { signal: waiting.signal })).rejects.toBe('not now');
    await expectRefusal(learner.step(signals, { signal: waiting }), 'signal');
    expect(events).toEqual([]);
    running.abort();
    await Promise.all([fit, saved]);
    expect(events).toEqual(['fit', 'save']);
  });

  test('can be taken past its last epoch', async () => {
    const options = { ...shape, algorithm: 'mod' };
    const first = await createLearner({ ...options, epochs: 1 });
    await first.fit(signals);
    const second = await restoreLearner(await first.save(), { epochs: 3 });
    expect(await second.fit(signals)).toEqual(await learn(signals, { ...options, epochs: 3 }));
  });

  test('fits no epochs as learn does', async () => {
    const options = { ...shape, epochs: 0 };
    const learner = await createLearner(options);
    expect(await learner.fit(signals)).toEqual(await learn(signals, options));
  });

  test('refuses bad options when it is made', async () => {
    await expectRefusal(createLearner({ algorithm: 'kvsd' }), 'algorithm', 'ksvd');
  });

  test('refuses a damaged checkpoint', async () => {
    const bytes = await (await createLearner(shape)).save();
    const flipped = bytes.with(bytes.length >> 1, ~bytes[bytes.length >> 1]);
    for (const damaged of [flipped, bytes.subarray(0, -1), new Uint8Array()]) {
      await expect(restoreLearner(damaged)).rejects.toThrow(FormatError);
    }
  });

  test('ends earlier calls when disposed, and refuses later ones', async () => {
    const learner = await createLearner(shape);
    const step = learner.step(signals);
    learner[Symbol.dispose]();
    learner.dispose();
    await expect(learner.result()).rejects.toThrow('disposed');
    expect(await step).toMatchObject({ epoch: 1 });
  });
});

describe('recovery experiments', () => {
  test('a trial shows each epoch', async () => {
    const snapshots = [];
    const trial = await runTrial({ epochs: 5, onEpoch: (snapshot) => snapshots.push(snapshot) });
    expect(snapshots.map(({ epoch }) => epoch)).toEqual([1, 2, 3, 4, 5]);
    for (const { epoch, truth, dictionary } of snapshots) {
      expect((await scoreRecovery(truth, dictionary)).percent).toBe(trial.recovered[epoch - 1]);
    }
  });

  test('a race is the summary of its trials', async () => {
    const race = { ...defaults.race, algorithms: ['rls'], snrDb: [20], trials: 5, epochs: 4 };
    const [curve] = await runRace(race);
    const run = (trial) => runTrial({ algorithm: 'rls', epochs: 4, trial, threads: 1 });
    const summary = await summarizeTrials(await Promise.all([0, 1, 2, 3, 4].map(run)));
    expect(curve).toEqual({ ...summary, algorithm: 'rls', snrDb: 20, seconds: expect.any(Array) });
  });

  test('a malformed trial is named', async () => {
    const trials = [{ recovered: [1], error: [1] }];
    await expectRefusal(summarizeTrials(trials), 'trials[0].seconds', 'an array');
  });
});
