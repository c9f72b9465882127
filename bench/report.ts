import { find, isInterface, realSets, titleOf } from './results.ts';
import type { Measurement, Results } from './results.ts';
import { targets, unitG } from './targets.ts';
import type { Target } from './targets.ts';

const threeDigits = (value: number): string =>
  value.toLocaleString('en', { maximumSignificantDigits: 3 });

export function formatSeconds(seconds: number | undefined): string {
  if (seconds === undefined) return '';
  if (seconds >= 1) return `${threeDigits(seconds)} s`;
  return seconds >= 1e-3 ? `${threeDigits(seconds * 1e3)} ms` : `${threeDigits(seconds * 1e6)} µs`;
}

function formatAmount(value: number, unit: string): string {
  const digits = unit === 'dB' ? value.toFixed(2) : threeDigits(value);
  return /^[×%]/.test(unit) ? digits + unit : `${digits} ${unit}`;
}

export const formatQuality = ({ quality, unit }: Measurement): string =>
  quality === null ? '' : formatAmount(quality, unit);

function table(header: string[], rows: string[][]): string {
  const line = (cells: string[]): string => `| ${cells.join(' | ')} |`;
  return [header, header.map(() => '---'), ...rows].map(line).join('\n');
}

function verdict({ value, sense, must, aim }: Target): string {
  const meets = (bound: number): boolean => (sense === '≥' ? value >= bound : value <= bound);
  if (must !== undefined && !meets(must)) return '**missed**';
  if (aim === undefined) return 'met';
  return meets(aim) ? 'aim met' : must === undefined ? 'aim missed' : 'met, aim missed';
}

function targetTable(results: Results): string {
  const all = targets(results);
  const rows = all
    .filter(({ value }) => !Number.isNaN(value))
    .map((target) => {
      const { what, value, unit, sense, must, aim } = target;
      const bounds = [must, aim].map((bound) =>
        bound === undefined ? '' : `${sense} ${formatAmount(bound, unit)}`,
      );
      return [what, formatAmount(value, unit), ...bounds, verdict(target)];
    });
  const untested = all.length - rows.length;
  const note = untested
    ? `\n\n${untested} more targets need jobs, peers or pictures that this run lacked.`
    : '';
  return table(['Target', 'Measured', 'Must', 'Aim', 'Verdict'], rows) + note;
}

function nativeTable(results: Results): string {
  const jobs = new Set(results.measurements.map(({ job }) => job));
  const rows = [...jobs].flatMap((job) => {
    const [one, all, avx2] = ['native', 'native/all', 'native/avx2'].map((runner) =>
      find(results, job, runner),
    );
    const any = one ?? all;
    if (!any) return [];
    const products = one?.productSeconds ? threeDigits(one.seconds / one.productSeconds) : '';
    const times = [one, all, avx2].map((each) => formatSeconds(each?.seconds));
    const memory = formatAmount((any.peakBytes ?? NaN) / 1e6, 'MB');
    return [[`\`${job}\``, ...times, products, formatQuality(any), memory]];
  });
  return table(['Job', 'One thread', 'All', 'AVX2', '÷ DᵀX', 'Quality', 'Peak memory'], rows);
}

/** Each result of an interface or a peer, with the native one of the same job. */
function comparisons(results: Results): [Measurement, Measurement][] {
  return results.measurements.flatMap((other) => {
    const native = find(results, other.job);
    return native && !other.runner.startsWith('native') ? [[other, native]] : [];
  });
}

function comparisonTable(results: Results): string {
  const row = (each: Measurement, native: Measurement): string[] => [
    each === native ? `\`${each.job}\`` : '',
    titleOf(each.runner),
    formatSeconds(each.seconds),
    threeDigits(each.seconds / native.seconds),
    formatQuality(each),
  ];
  const rows = comparisons(results).flatMap(([other, native], i, all) => [
    ...(all[i - 1]?.[1] === native ? [] : [row(native, native)]),
    row(other, native),
  ]);
  return table(['Job', 'Run by', 'Time', '÷ C++', 'Quality'], rows);
}

/** Peers that win on time or on quality, by more than 2% or 0.02 dB. */
function peersAhead(results: Results): string {
  const lines = comparisons(results).flatMap(([peer, ours]) => {
    if (isInterface(peer.runner) || peer.runner === 'openblas') return [];
    const [theirs, our] = [peer.quality ?? NaN, ours.quality ?? NaN];
    const better = ours.unit === 'dB' ? theirs > our + 0.02 : theirs < 0.98 * our;
    const faster = peer.seconds < 0.98 * ours.seconds;
    if (!better && !faster) return [];
    const how = [faster && 'faster', better && 'more accurate'].filter(Boolean).join(' and ');
    const figures = (each: Measurement): string =>
      `${formatQuality(each)} in ${formatSeconds(each.seconds)}`;
    return `- ${titleOf(peer.runner)} is ${how} at \`${ours.job}\`: ${figures(peer)}, against ${figures(ours)}.`;
  });
  return lines.join('\n') || 'No peer was faster or more accurate in any job of this run.';
}

/** Empty without the real pairs. It names its machine, as it is often run by itself. */
function realNoiseTables(results: Results): string {
  const real = results.measurements.filter(({ job }) => job.includes('/real/'));
  if (real.length === 0) return '';
  const sets = Object.keys(realSets);
  const row = (title: string, method: string, timed: boolean): string[] => [
    title,
    ...sets.map((set) => {
      const each = find(results, `${method}/real/${set}`);
      return each ? formatQuality(each) + (timed ? ` in ${formatSeconds(each.seconds)}` : '') : '';
    }),
  ];
  const presets = ['fast', 'balanced', 'best'].map((p) => row(`\`${p}\``, `denoise/${p}`, true));
  const large = real
    .filter(({ job }) => /\dx\d/.test(job))
    .map(({ job, runner, seconds, peakBytes }) => [
      `\`${job}\``,
      titleOf(runner),
      formatSeconds(seconds),
      peakBytes ? formatAmount(peakBytes / 1e6, 'MB') : '',
    ]);
  return [
    `Measured on ${hardware(results)}.`,
    table(['', ...sets], [row('The best Gaussian blur for the set', 'blur', false), ...presets]),
    table(['Job', 'Run by', 'Time', 'Peak memory'], large),
  ].join('\n\n');
}

/** Empty without the real signals. */
function realSignalsTable(results: Results): string {
  const sets = results.measurements.flatMap(
    ({ job }) => /^learn\/auto\/signals\/(.*)/.exec(job)?.[1] ?? [],
  );
  if (sets.length === 0) return '';
  const row = (title: string, algorithm: string, runner = 'native'): string[] => [
    title,
    ...sets.map((set) => {
      const each = find(results, `learn/${algorithm}/signals/${set}`, runner);
      return each ? `${formatQuality(each)} in ${formatSeconds(each.seconds)}` : '';
    }),
  ];
  const ours = ['auto', 'odl', 'ksvd'].map((name) => row(`\`${name}\``, name));
  const rows = [...ours, row('scikit-learn', 'odl', 'scikit-learn')];
  return `Measured on ${hardware(results)}.\n\n${table(['', ...sets], rows)}`;
}

function hardware({ machine, measurements }: Results): string {
  const simd = measurements.find((each) => each.simd)?.simd?.replace('AVX3', 'AVX-512');
  return simd ? `${machine}, ${simd}` : machine;
}

function machine(results: Results): string {
  const { standard, absent } = results;
  const g = unitG(results);
  return [
    `Measured on ${hardware(results)}, with the ${standard ? 'standard' : 'sample'} pictures.`,
    g && `G was ${formatSeconds(g)}.`,
    absent.length > 0 && `Not installed, and so left out: ${absent.map(titleOf).join(', ')}.`,
  ]
    .filter(Boolean)
    .join(' ');
}

/** The report in Markdown, by the names of its places in docs/performance.md. */
export function sections(results: Results): Record<string, string> {
  return {
    machine: machine(results),
    real: realNoiseTables(results),
    signals: realSignalsTable(results),
    native: nativeTable(results),
    comparisons: comparisonTable(results),
    ahead: peersAhead(results),
    targets: targetTable(results),
  };
}
