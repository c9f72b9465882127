import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { parseArgs } from 'node:util';

import { fail, root } from '../.tools/shell.js';
import { drawChart } from './chart.ts';
import { measurePackage } from './package.ts';
import { formatQuality, formatSeconds, sections } from './report.ts';
import { find, isInterface, realSets } from './results.ts';
import type { Measured, Measurement, Results } from './results.ts';
import { describeMachine, latestRecipe, listJobs, runNative, startOthers } from './runners.ts';

const usage = `usage: npm run bench -- [FILTER] [--runners FILTER] [--images DIR] [--real DIR]
                        [--docs [--table NAME]] [--list]

  FILTER     a regular expression for the jobs, such as 'encode/omp/64x256|package'
  --runners  one for those who repeat the native jobs, such as 'spams|node'
  --images   a folder that holds set12/ and kodak24/, to use in place of the samples
  --real     a folder that holds the sets of real noisy and clean pictures, and signals/
  --docs     write the tables and the chart into docs/performance.md
  --table    only this one of them, such as real
  --list     only name the jobs

A filtered run replaces its jobs in build/bench/results.json. A whole run starts afresh.`;

function readArguments() {
  try {
    const { values, positionals } = parseArgs({
      allowPositionals: true,
      options: {
        runners: { type: 'string', default: '' },
        images: { type: 'string' },
        real: { type: 'string' },
        table: { type: 'string' },
        docs: { type: 'boolean' },
        list: { type: 'boolean' },
        help: { type: 'boolean' },
      },
    });
    const filter = new RegExp(positionals.join('|'));
    return { ...values, filter, whole: positionals.length === 0, runners: RegExp(values.runners) };
  } catch (error) {
    return fail(`${(error as Error).message}\n${usage}`);
  }
}

function folderWith(sets: string[], flag: string, given: string): string {
  const folder = path.resolve(process.env.INIT_CWD ?? '.', given);
  const lacking = sets.find((set) => !existsSync(path.join(folder, set)));
  if (lacking) fail(`${flag} must hold ${sets.join(', ')}, but ${folder} has no ${lacking}/.`);
  return folder;
}

function record(results: Results, measurement: Measurement): void {
  const { job, runner, seconds } = measurement;
  const figures = `${formatSeconds(seconds).padStart(9)}  ${formatQuality(measurement)}`;
  console.error(`${job.padEnd(50)} ${runner.padEnd(15)} ${figures}`);
  results.measurements.push(measurement);
}

/** A time counts only if the result is the native one, but for rounding. */
function requireSameWork({ quality }: Measured, native: Measured): void {
  if (Math.abs((quality ?? NaN) / (native.quality ?? NaN) - 1) < 0.01) return;
  throw new Error(`its quality is ${quality}, but the native one is ${native.quality}`);
}

/** The others repeat each job at once, so that their times are taken side by side. */
async function measure(jobs: [string, string[]][], wanted: RegExp, results: Results) {
  const others = await startOthers();
  const attempt = async (what: string, work: () => void | Promise<void>): Promise<void> => {
    try {
      await work();
    } catch (error) {
      console.error(`${what} failed: ${(error as Error).message}`);
      process.exitCode = 1;
    }
  };
  for (const [job, natives] of jobs) {
    results.measurements = results.measurements.filter((each) => each.job !== job);
    for (const runner of natives) await attempt(job, () => record(results, runNative(job, runner)));
    const [recipe, native] = [latestRecipe(), find(results, job)];
    if (!recipe || !native) continue;
    for (const runner of recipe.runners) {
      if (runner.startsWith('native') || !wanted.test(runner)) continue;
      await attempt(`${job} by ${runner}`, async () => {
        const measured = await others.run(runner, recipe);
        if (measured && isInterface(runner)) requireSameWork(measured, native);
        if (measured) record(results, { job, runner, unit: native.unit, ...measured });
        else if (!results.absent.includes(runner)) results.absent.push(runner);
      });
    }
  }
  await others.close();
}

function writeDocs(results: Results, only?: string): void {
  const page = path.join(root, 'docs/performance.md');
  let text = readFileSync(page, 'utf8');
  for (const [name, content] of Object.entries(sections(results))) {
    if (!content || (only ?? name) !== name) continue;
    const between = new RegExp(`(<!-- bench: ${name} -->)[^]*?(<!-- end -->)`);
    text = text.replace(between, (_, start, end) => `${start}\n\n${content}\n\n${end}`);
  }
  writeFileSync(page, text);
  if (!only) writeFileSync(path.join(root, 'docs/performance.svg'), drawChart(results));
}

const { filter, whole, runners, images, real, table, docs, list, help } = readArguments();
if (help) {
  console.log(usage);
  process.exit();
}
if (images) process.env.ATOMSMITH_IMAGES = folderWith(['set12', 'kodak24'], '--images', images);
if (real)
  process.env.ATOMSMITH_REAL = folderWith([...Object.keys(realSets), 'signals'], '--real', real);
const allJobs = [...listJobs()];
const jobs = allJobs.filter(([job]) => filter.test(job));
if (list) {
  console.log(
    [...jobs.map(([job]) => job), 'package'].filter((job) => filter.test(job)).join('\n'),
  );
  process.exit();
}
if (jobs.length === 0 && !filter.test('package') && !docs) {
  fail(`no job matches ${filter.source}. --list names them.`);
}

const stored = path.join(root, 'build/bench/results.json');
const standard = process.env.ATOMSMITH_IMAGES !== undefined;
let results: Results = { measurements: [], absent: [], standard, machine: describeMachine() };
if (!whole && existsSync(stored)) {
  const earlier = JSON.parse(readFileSync(stored, 'utf8')) as Results;
  if (earlier.standard === standard) results = earlier;
}
if (filter.test('package')) results.package = await measurePackage();
await measure(jobs, runners, results);
results.measurements = allJobs.flatMap(([job]) =>
  results.measurements.filter((m) => m.job === job),
);

const report = Object.values(sections(results)).join('\n\n');
mkdirSync(path.dirname(stored), { recursive: true });
writeFileSync(stored, JSON.stringify(results, null, 1));
writeFileSync(path.join(root, 'build/bench/report.md'), `${report}\n`);
if (docs) writeDocs(results, table);
console.log(report);
