import { find, realSets, titleOf } from './results.ts';
import type { Results } from './results.ts';

/** A figure, which is NaN if its jobs were not run, and the bounds that it should keep. */
export interface Target {
  what: string;
  value: number;
  unit: string;
  sense: '≥' | '≤';
  must?: number | undefined;
  aim?: number | undefined;
}

const small = '20x30/S3/N100000';
const medium = '64x256/S8/N100000';
const large = '256x1024/S16/N10000';
const omp = (shape: string, type = 'float'): string => `encode/omp/${shape}/${type}`;
const patches = (algorithm: string, epochs: number | string, count = 40_000): string =>
  `learn/${algorithm}/patches/N${count}/E${epochs}/float`;
const shapeTitle = (shape: string): string => shape.replace(/\/.*/, '').replace('x', '×');

/** G by OpenBLAS, in which the targets are set. Our own kernel stands in if that was not run. */
export function unitG(results: Results): number {
  const own = results.measurements.find(({ job }) => job.includes('grey-set'))?.productSeconds;
  const openblas = find(results, omp(medium), 'openblas')?.seconds;
  return openblas === undefined ? (own ?? NaN) : (openblas * 505 ** 2) / 100_000;
}

export function targets(results: Results): Target[] {
  const rows: Target[] = [];
  const bound =
    (sense: Target['sense']) =>
    (what: string, value: number, unit: string, must?: number, aim?: number): void => {
      rows.push({ what, value, unit, sense, must, aim });
    };
  const [atLeast, atMost] = [bound('≥'), bound('≤')];
  const time = (job: string, runner?: string): number => find(results, job, runner)?.seconds ?? NaN;
  const quality = (job: string, runner?: string): number =>
    find(results, job, runner)?.quality ?? NaN;
  const product = (job: string): number => find(results, job)?.productSeconds ?? NaN;
  const lead = (job: string, peer: string, runner?: string): number =>
    time(job, peer) / time(job, runner);
  const overSpams = (what: string, job: string, must: number, aim?: number): void =>
    atLeast(`${what}: speed over SPAMS`, lead(job, 'spams'), '×', must, aim);

  function coding(): void {
    overSpams('OMP 20×30', omp(small), 3, 8);
    overSpams('OMP 64×256', omp(medium), 4, 6);
    overSpams('OMP 256×1024', omp(large), 3, 4.5);
    atMost(
      'OMP 64×256: time over OpenBLAS’s DᵀX',
      lead(omp(medium), 'native', 'openblas'),
      '×',
      2.4,
    );
    atMost('OMP 64×256: time over our own DᵀX', time(omp(medium)) / product(omp(medium)), '×', 3);
    for (const shape of [small, medium, large]) {
      overSpams(`OMP ${shapeTitle(shape)}, double`, omp(shape, 'double'), 2.5);
    }
    overSpams('ORMP 64×256', `encode/ormp/${medium}/float`, 2);
    overSpams('Lasso 64×256', `encode/lasso/${medium}/float`, 2);
    for (const [runner, title] of Object.entries({ node: 'Node', chromium: 'Chromium' })) {
      const what = `OMP 64×256 in ${title}: speed over native SPAMS`;
      atLeast(what, lead(omp(medium), 'spams', runner), '×', 1, 2);
    }
    const speedUp = (count: number): number =>
      lead(omp(`64x256/S8/N${count}`), 'native', 'native/all');
    atLeast('OMP, a million signals: all threads over one', speedUp(1e6), '×', 1.8);
    atLeast('OMP, 100 signals: all threads over one', speedUp(100), '×', 1);
  }

  function learning(): void {
    const goal = quality(patches('auto', 10), 'spams');
    const runs = [1, 2, 3, 4, 5, 10, 'auto'].map((epochs) => patches('auto', epochs));
    const first = Math.min(...runs.filter((job) => quality(job) <= goal).map((job) => time(job)));
    const speed = time(patches('auto', 10), 'spams') / first;
    atLeast('Default learner, to SPAMS’s ten-epoch error: speed over SPAMS', speed, '×', 3, 6);
    const epoch = time(patches('ksvd-approx', 10)) / 10 / unitG(results);
    atMost('Approximate K-SVD: an epoch', epoch, 'G', 0.75);
    const paperEpoch = (name: string): number =>
      1000 * time(`learn/${name}/20x30/S3/N300/E1/double`);
    atMost('PURE: an epoch of the paper’s Table 1', paperEpoch('pure'), 'ms', undefined, 0.61);
    atMost('MOD-CU: an epoch of the paper’s Table 1', paperEpoch('mod-cu'), 'ms', undefined, 18);
    atMost('All of the paper’s Figure 1', time('race/figure-1', 'native/all'), 's', undefined, 60);
  }

  function blocks(): void {
    for (const shape of ['30x60/2x3/N100000', '64x512/2x4/N100000']) {
      const ratio = time(`encode/block-omp/${shape}/float`) / time(omp(shape));
      atMost(`Block OMP ${shapeTitle(shape)}: time over OMP’s`, ratio, '×', 1);
    }
    for (const shape of ['30x60/2x3/N2000', '64x512/2x4/N100000']) {
      const share =
        time(`structure/sac/${shape}/float`) / time(`learn/block-mod/${shape}/E1/float`);
      atMost(`Block structure ${shapeTitle(shape)}: share of a batch epoch`, 100 * share, '%', 25);
    }
  }

  function denoising(): void {
    const grey = (preset: string): string => `denoise/${preset}/grey-set/sigma20`;
    const onSet = (preset: string, set: string, sigma: number | string): number =>
      quality(`denoise/${preset}/${set}/sigma${sigma}`, 'native/all');
    const presets = {
      fast: { time: [1, 0.45], three: [31.1, 31.6], set12: [29.2] },
      balanced: { time: [3.8, 1.9], three: [31.73, 31.83], set12: [29.85, 29.97] },
      best: { time: [70, 35], three: [32], set12: [30.15, 30.44] },
    };
    for (const [preset, bounds] of Object.entries(presets)) {
      atMost(`\`${preset}\`: time`, time(grey(preset)) / unitG(results), 'G', ...bounds.time);
      const three = results.standard ? quality(grey(preset)) : NaN;
      atLeast(`\`${preset}\`: Lena, Barbara and Boats, σ=20`, three, 'dB', ...bounds.three);
      atLeast(`\`${preset}\`: Set12, σ=25`, onSet(preset, 'set12', 25), 'dB', ...bounds.set12);
      const slowdown = lead(`denoise/${preset}/512x512/sigma20`, 'node');
      atMost(`\`${preset}\`: Node’s time over native`, slowdown, '×', 3.5);
    }
    const rivals = { fast: 'bm3dcuda-step4', balanced: 'bm3dcuda-step3', best: 'ipol-bm3d' };
    for (const [preset, rival] of Object.entries(rivals)) {
      const speed = time(grey('balanced'), rival) / time(grey(preset));
      atLeast(`\`${preset}\`: speed over ${titleOf(rival)}`, speed, '×', 1, 2);
    }
    atLeast('`balanced`: Kodak24, σ=25', onSet('balanced', 'kodak24', 25), 'dB', 31.4);
    atLeast('`best`: Kodak24, σ=25', onSet('best', 'kodak24', 25), 'dB', 31.8);
    for (const [sigma, bm3d] of Object.entries({ 15: 32.37, 50: 26.72 })) {
      atLeast(
        `\`balanced\`: Set12, σ=${sigma}`,
        onSet('balanced', 'set12', sigma),
        'dB',
        bm3d - 0.2,
      );
      atLeast(`\`best\`: Set12, σ=${sigma}`, onSet('best', 'set12', sigma), 'dB', bm3d);
    }
    const loss = [15, 25, 50]
      .map((s) => onSet('balanced', 'set12', s) - onSet('balanced', 'set12', `${s}-estimated`))
      .reduce((sum, each) => sum + each / 3, 0);
    atMost('`balanced`: mean loss from estimating σ=15, 25 and 50', loss, 'dB', 0.15);
    const gain = quality('inpaint/half/set12') - quality('inpaint/half/set12', 'scikit-image');
    atLeast('Inpainting half of Set12: gain over biharmonic', gain, 'dB', 1.5);
  }

  function realNoise(): void {
    for (const [set, must] of Object.entries(realSets)) {
      const of = (preset: string): number => quality(`denoise/${preset}/real/${set}`);
      atLeast(`\`balanced\`: ${set}`, of('balanced'), 'dB', must);
      atLeast(`\`fast\`: ${set}, over a blur`, of('fast') - quality(`blur/real/${set}`), 'dB', 0);
      const lead = of('best') - Math.max(of('fast'), of('balanced'));
      atLeast(`\`best\`: ${set}, over the other presets`, lead, 'dB', 0);
    }
    const large = find(results, 'denoise/balanced/real/cameras-cc/6000x4000', 'native/all');
    atMost('24 megapixels: peak memory', (large?.peakBytes ?? NaN) / 1e6, 'MB', 1000);
  }

  function scaling(): void {
    const tenfold = (what: string, less: string, more: string): void =>
      atMost(`${what}: time for ten times the data`, time(more) / time(less), '×', 11);
    tenfold('OMP', omp(medium), omp('64x256/S8/N1000000'));
    tenfold('Default learner', patches('auto', 2), patches('auto', 2, 400_000));
    tenfold('Approximate K-SVD', patches('ksvd-approx', 2), patches('ksvd-approx', 2, 400_000));
    for (const preset of ['fast', 'balanced']) {
      const sized = (size: string): string => `denoise/${preset}/${size}/sigma20`;
      tenfold(`\`${preset}\``, sized('512x512'), sized('1619x1619'));
    }
    tenfold('Inpainting', 'inpaint/half/512x512', 'inpaint/half/1619x1619');
  }

  function npmPackage(): void {
    const { gzippedBytes = NaN, firstCallSeconds = NaN, copyShare = NaN } = results.package ?? {};
    atMost('One .wasm, gzipped', gzippedBytes / 1000, 'kB', 550);
    atMost('From the import to a first small result', 1000 * firstCallSeconds, 'ms', 150);
    atMost('Copying’s share of a large call', 100 * copyShare, '%', 10);
  }

  for (const group of [coding, learning, blocks, denoising, realNoise, scaling, npmPackage])
    group();
  return rows;
}
