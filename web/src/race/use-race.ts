import {
  runTrial,
  summarizeTrials,
  type RaceCurve,
  type Trial,
  type TrialOptions,
  type TrialSnapshot,
} from 'atomsmith';
import { cross, range } from 'd3';
import { useMemo } from 'preact/hooks';

import { onFreeCore, useLatest, useTask, type Task, type Work } from '../state/task';
import type { Race } from './settings';

export interface Standings {
  curves: RaceCurve[];
  /** The trials that every learner has finished, on the same problems. */
  trials: number;
}

/** Finished trials, so that a pause, more trials or one more learner repeats no work. */
type Archive = Map<string, Trial>;

const REDRAW_MS = 200;

const keyOf = (options: TrialOptions) => JSON.stringify(options);

function runRounds(race: Race, archive: Archive): Work<{ standings: Standings }> {
  const { algorithms, snrDb: ratios, trials, ...setup } = race;
  const entrants = cross(ratios, algorithms, (snrDb, algorithm) => ({ algorithm, snrDb }));
  const round = (trial: number) => entrants.map((entrant) => ({ ...setup, ...entrant, trial }));
  const isMissing = (options: TrialOptions) => !archive.has(keyOf(options));

  /** Leaves out the entrants that have yet to finish a trial. */
  const curvesOver = (count: number) =>
    entrants.flatMap((entrant) => {
      const find = (trial: number) => archive.get(keyOf({ ...setup, ...entrant, trial })) ?? [];
      const own = range(count).flatMap(find);
      return own.length > 0 ? summarizeTrials(own).then((sum) => ({ ...entrant, ...sum })) : [];
    });

  return async (signal, publish) => {
    const play = async (options: TrialOptions) => {
      const trial = await onFreeCore(() => runTrial({ ...options, threads: 1, signal }));
      archive.set(keyOf(options), trial);
    };
    const report = async (over: number) => {
      const curves = await Promise.all(curvesOver(Math.max(over, 1)));
      publish({ standings: { curves, trials: over } });
    };

    const missing = range(trials).map((trial) => round(trial).filter(isMissing));
    const rounds = missing.map((options) => options.map(play));
    // The loops below report the first failure. The trials after it fail for the same reason.
    void Promise.allSettled(rounds.flat());

    // A slow learner must not keep the chart empty.
    for (const first of rounds[0] ?? []) {
      await first;
      await report(0);
    }

    let over = 0;
    while (over < trials) {
      if (over > 0) await new Promise((resolve) => setTimeout(resolve, REDRAW_MS));
      await Promise.all(rounds[over] ?? []);
      while (over < trials && !round(over).some(isMissing)) over++;
      await report(over);
    }

    // The first round paid for compiling the WebAssembly, so it runs again for a fair time.
    if (trials > 1) {
      await Promise.all(missing[0]?.map(play) ?? []);
      await report(trials);
    }
  };
}

/** Runs the race's trials over all the cores, and sums them up as they come in. */
export function useRace(race: Race, attempt: number): Task<unknown> & Standings {
  const problem = JSON.stringify([{ ...race, algorithms: null, trials: null }, attempt]);
  const archive = useMemo((): Archive => new Map(), [problem]);
  const task = useTask(runRounds(race, archive), [archive, JSON.stringify(race)]);
  return { ...task, curves: [], trials: 0, ...useLatest(task.state.standings, archive) };
}

/** One learner's dictionary after each epoch of the race's first trial. */
export function useSnapshots(race: Race, algorithm: string): TrialSnapshot[] {
  const { length, atoms, blockSize, sparsity, signals, epochs, forgetting, period, seed } = race;
  const problem = { length, atoms, blockSize, sparsity, signals, snrDb: race.snrDb[0], seed };
  const options = { ...problem, algorithm, epochs, forgetting, period };
  const { state } = useTask<{ snapshots: TrialSnapshot[] }>(
    async (signal, publish) => {
      const snapshots: TrialSnapshot[] = [];
      await runTrial({ ...options, threads: 1, signal, onEpoch: (one) => snapshots.push(one) });
      publish({ snapshots });
    },
    [keyOf(options)],
  );
  return state.snapshots ?? [];
}
