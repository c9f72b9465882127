// The papers' experiments, in parts small enough to draw as they run.

import { call } from './call.js';
import type { Control } from './call.js';
import type { Matrix, Picture, PictureLike } from './data.js';
import type * as core from './described.js';
import { like } from './picture.js';

const alone = { alone: true };

/** Noisy signals made from a hidden dictionary. The defaults are the PURE-DLA paper's. */
export function makeProblem(options: core.ProblemOptions & Control = {}): Promise<core.Problem> {
  return call('makeProblem', {}, options, alone);
}

/** Matches each true atom or block with the nearest learned one. */
export function scoreRecovery(
  truth: Matrix,
  learned: Matrix,
  options: core.ScoreOptions & Control = {},
): Promise<core.Recovery> {
  return call('scoreRecovery', { truth, learned }, options, alone);
}

export interface TrialWatcher {
  /** Gets the inside of the trial after each epoch. */
  onEpoch?: ((snapshot: core.TrialSnapshot) => void) | undefined;
}

/** Runs one learner on one random problem, and scores it after each epoch. */
export function runTrial(
  options: core.TrialOptions & TrialWatcher & Control = {},
): Promise<core.Trial> {
  return call('runTrial', {}, options, { watcher: 'onEpoch' });
}

/** The means and deviations of trials of equal length. */
export function summarizeTrials(
  trials: readonly core.Trial[],
  options: Control = {},
): Promise<core.TrialSummary> {
  return call('summarizeTrials', { trials }, options, alone);
}

/** Many trials of several learners. The defaults rerun the paper's; see `defaults.blockRace` too. */
export function runRace(options: core.RaceOptions & Control = {}): Promise<core.RaceCurve[]> {
  return call('runRace', {}, options);
}

export type FloatPicture = Picture<Float32Array> & { channels: number };

/** The picture's brightness as one channel, in its own units. */
export function toGrey(image: Picture, options: Control = {}): Promise<FloatPicture> {
  return call('toGrey', { image }, options, alone);
}

/** Adds white Gaussian noise to every channel but alpha, without rounding or clipping. */
export function addNoise(
  image: Picture,
  options: core.NoiseOptions & Control = {},
): Promise<FloatPicture> {
  return call('addNoise', { image }, options, alone);
}

/** The same noise, rounded and clamped to the picture's own type. */
export async function addNoiseClamped<P extends Picture>(
  image: P,
  options: core.NoiseOptions & Control = {},
): Promise<PictureLike<P>> {
  return like(image, await call('addNoiseClamped', { image }, options, alone));
}

/** The peak signal-to-noise ratio of a picture against a clean one, in decibels. */
export function psnr(
  image: Picture,
  clean: Picture,
  options: core.PsnrOptions & Control = {},
): Promise<number> {
  return call('psnr', { image, clean }, options, alone);
}

export interface PaperWatcher {
  /** The picture without noise. With it, the result and each snapshot have a PSNR. */
  clean?: Picture | undefined;
  /** Gets the dictionary and its scores, at the start and as it learns. */
  onSnapshot?: ((snapshot: core.PaperSnapshot) => void) | undefined;
}

/** The `paper` preset on a grey picture, watched. */
export function runPaperDenoising(
  noisy: Picture,
  options: core.PaperRunOptions & PaperWatcher & Control = {},
): Promise<core.PaperRun & { image: FloatPicture }> {
  return call('runPaperDenoising', { noisy }, options, {
    inputs: ['clean'],
    watcher: 'onSnapshot',
  });
}

/** How the paper's denoising codes the patch around a spot of a grey picture. */
export function explainPatch(
  noisy: Picture,
  dictionary: Matrix,
  options: core.PatchOptions & Control = {},
): Promise<core.PatchExplanation> {
  return call('explainPatch', { noisy, dictionary }, options, alone);
}
