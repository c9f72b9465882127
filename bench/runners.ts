// Starts the programs that do the jobs. The native benchmark defines every job, and leaves a recipe
// from which the others repeat it.

import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { availableParallelism, cpus } from 'node:os';
import path from 'node:path';

import type { Browser } from 'playwright-core';

import { root } from '../.tools/shell.js';
import { isolation, launchBrowser, serve } from '../tests/support/browser.js';
import { runRecipe } from './javascript.ts';
import type { Recipe } from './javascript.ts';
import type { Measured, Measurement } from './results.ts';

const program = path.join(root, 'build/native/bin/atomsmith_bench');
const folder = path.join(root, 'build/bench/recipe');

function output(command: string, args: string[], variables: object = {}): string {
  const env = { ...process.env, ...variables };
  return execFileSync(command, args, { env, encoding: 'utf8', stdio: ['ignore', 'pipe', 2] });
}

export function describeMachine(): string {
  const { model } = cpus()[0] ?? { model: process.arch };
  return `${model.trim()}, ${availableParallelism()} cores, ${process.platform}, Node ${process.versions.node}`;
}

/** Each job's name, with its native runners. */
export function listJobs(): Map<string, string[]> {
  const jobs = new Map<string, string[]>();
  for (const line of output(program, ['--benchmark_list_tests']).trim().split('\n')) {
    const [job = '', runner = ''] = line.replace(/\/real_time$/, '').split(' ');
    jobs.set(job, [...(jobs.get(job) ?? []), runner]);
  }
  return jobs;
}

interface Benchmark {
  label: string;
  best_seconds: number;
  quality: number;
  peak_bytes: number;
  product_seconds?: number;
}

export function runNative(job: string, runner: string): Measurement {
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  const flags = [`--benchmark_filter=^${job} ${runner}/real_time`, '--benchmark_format=json'];
  // A child's peak memory starts at its parent's, so a small shell stands in between.
  const json = output('sh', ['-c', '"$@"; exit $?', 'sh', program, ...flags], {
    ATOMSMITH_RECIPE: folder,
  });
  const report = JSON.parse(json) as { context: { simd: string }; benchmarks: [Benchmark] };
  const [run] = report.benchmarks;
  return {
    job,
    runner,
    seconds: run.best_seconds,
    quality: run.quality,
    unit: run.label,
    simd: report.context.simd,
    peakBytes: run.peak_bytes,
    productSeconds: run.product_seconds,
  };
}

/** The recipe of the latest native run, if its job has one. */
export function latestRecipe(): Recipe | undefined {
  const file = path.join(folder, 'recipe.json');
  return existsSync(file) ? (JSON.parse(readFileSync(file, 'utf8')) as Recipe) : undefined;
}

/** Every runner but the native ones. */
export async function startOthers() {
  // An idle connection would time out unnoticed while a program blocks this thread.
  const server = await serve(path.join(root, 'build'), { ...isolation, Connection: 'close' });
  let browser: Browser | undefined;
  return {
    /** Gives null for a peer that is not installed. */
    async run(runner: string, recipe: Recipe): Promise<Measured | null> {
      const threads = runner.endsWith('/all') ? 0 : 1;
      const order = { recipe, threads, folder: `${server.url}bench/recipe/` };
      if (runner.startsWith('node')) return runRecipe({ ...order, library: 'atomsmith' });
      if (runner.startsWith('chromium')) {
        browser ??= await launchBrowser();
        const page = await browser.newPage();
        writeFileSync(path.join(folder, 'index.html'), '<!doctype html><title>Benchmark</title>');
        await page.goto(order.folder);
        const library = `${server.url}package/index.js`;
        return page.evaluate(runRecipe, { ...order, library }).finally(() => page.close());
      }
      const python = process.env.ATOMSMITH_PYTHON ?? 'python3';
      const oneThread = { OMP_NUM_THREADS: '1', OPENBLAS_NUM_THREADS: '1' };
      const script = path.join(root, 'bench/peers.py');
      return JSON.parse(
        output(python, ['-B', '-Wignore', script, runner, folder], oneThread),
      ) as Measured | null;
    },

    async close(): Promise<void> {
      server.close();
      await browser?.close();
    },
  };
}
