// What the npm package costs beyond the computing: its size, its start, and its copies.

import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';

import { encode, findBlocks, InvalidArgumentError, makeProblem } from 'atomsmith';

export interface PackageCosts {
  /** Of the largest .wasm file. */
  gzippedBytes: number;
  /** From before the import to the result of a small `encode`, in a new process. */
  firstCallSeconds: number;
  /** The share of a large `encode` on one thread that goes into moving its arrays. */
  copyShare: number;
}

async function medianOfFive(measure: () => number | Promise<number>): Promise<number> {
  const values = [];
  for (let run = 0; run < 5; run++) values.push(await measure());
  return values.sort((a, b) => a - b)[2] ?? NaN;
}

function gzippedBytes(): number {
  const folder = new URL('workers/', import.meta.resolve('atomsmith'));
  const modules = readdirSync(folder).filter((file) => file.endsWith('.wasm'));
  return Math.max(...modules.map((file) => gzipSync(readFileSync(new URL(file, folder))).length));
}

function firstCallSeconds(): number {
  const script = `
    const start = performance.now();
    const { encode } = await import('atomsmith');
    const identity = { data: Float32Array.of(1, 0, 0, 1), rows: 2, cols: 2 };
    await encode(identity, identity, { sparsity: 1 });
    process.stdout.write(String((performance.now() - start) / 1000));`;
  const flags = ['--input-type=module', '--eval', script];
  return Number(execFileSync(process.execPath, flags, { cwd: import.meta.dirname }).toString());
}

function timeOf(work: () => Promise<unknown>): Promise<number> {
  return medianOfFive(async () => {
    const start = performance.now();
    await work();
    return performance.now() - start;
  });
}

function expectRefusal(error: unknown): void {
  if (!(error instanceof InvalidArgumentError)) throw error;
}

/** A call that the core refuses has made all its copies, and computed nothing. */
async function copyShare(): Promise<number> {
  const problem = await makeProblem({ length: 64, atoms: 256, sparsity: 8, signals: 100_000 });
  const signals = { ...problem.signals, data: Float32Array.from(problem.signals.data) };
  const code = (sparsity: number) => encode(signals, problem.dictionary, { sparsity, threads: 1 });
  const codes = await code(8);
  const copyIn = await timeOf(() => code(-1).catch(expectRefusal));
  // Sending the codes takes two copies, where returning them takes one.
  const copyOut = await timeOf(() => findBlocks(codes, { blockSize: -1 }).catch(expectRefusal));
  return (copyIn + copyOut / 2) / (await timeOf(() => code(8)));
}

export async function measurePackage(): Promise<PackageCosts> {
  return {
    gzippedBytes: gzippedBytes(),
    firstCallSeconds: await medianOfFive(firstCallSeconds),
    copyShare: await copyShare(),
  };
}
