import type { measurePackage } from './package.ts';

export interface Measured {
  seconds: number;
  quality: number | null;
}

/** One runner's result for one job. */
export interface Measurement extends Measured {
  job: string;
  /** Such as `native`, `native/avx2`, `node/all` or `spams`. */
  runner: string;
  unit: string;
  /** The machine's widest instruction set, as Highway names it. */
  simd?: string;
  peakBytes?: number | undefined;
  /** The time of the bare product DᵀX for as many signals or patches. */
  productSeconds?: number | undefined;
}

export interface Results {
  measurements: Measurement[];
  package?: Awaited<ReturnType<typeof measurePackage>>;
  /** The peers that were not installed. */
  absent: string[];
  /** Whether the standard pictures were used, and not the samples. */
  standard: boolean;
  machine: string;
}

export function find(results: Results, job: string, runner = 'native'): Measurement | undefined {
  return results.measurements.find((each) => each.job === job && each.runner === runner);
}

/** The sets of real pairs, and the PSNR that `balanced` must reach on our part of each. */
export const realSets = { 'cameras-cc': 38, 'cameras-polyu': 38.6, 'microscopes-fmd': 33.9 };

/** Whether a runner is atomsmith behind another interface, and not a peer. */
export const isInterface = (runner: string): boolean => /^(cli|node|chromium)/.test(runner);

const titles: Record<string, string> = {
  native: 'C++',
  'native/all': 'C++, all threads',
  'native/avx2': 'C++, AVX2',
  cli: 'Command',
  node: 'Node',
  'node/all': 'Node, all threads',
  chromium: 'Chromium',
  'chromium/all': 'Chromium, all threads',
  openblas: 'OpenBLAS, DᵀX alone',
  spams: 'SPAMS',
  'bm3dcuda-step8': 'BM3DCUDA step 8',
  'bm3dcuda-step4': 'BM3DCUDA step 4',
  'bm3dcuda-step3': 'BM3DCUDA step 3',
  'ipol-bm3d': 'IPOL BM3D',
};

export const titleOf = (runner: string): string => titles[runner] ?? runner;
