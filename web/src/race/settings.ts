import { algorithms, type RaceOptions } from 'atomsmith';

import { choiceField, listField, numberField, seedField, type ValuesOf } from '../state/fields';

/** Curves against epoch or time, final scores against SNR, curves at three SNRs, or times. */
export type Experiment = 'race' | 'snr' | 'convergence' | 'timing';

interface Kind {
  blocks: boolean;
  /** The paper's set-up. */
  paper: Required<RaceOptions>;
  trials: number;
  watch: string;
  experiments: Experiment[];
}

export function raceFields({ blocks, paper, trials, watch, experiments }: Kind) {
  // The block race also has plain learners, as baselines.
  const names = algorithms
    .filter((row) => (blocks ? row.blocks : row.plain) || paper.algorithms.includes(row.name))
    .map((row) => row.name);
  return {
    experiment: choiceField<Experiment>('race', experiments),
    algorithms: { ...listField(paper.algorithms, names), names },
    length: numberField(paper.length, 4, 64),
    atoms: numberField(paper.atoms, 4, 128),
    blockSize: numberField(paper.blockSize, blocks ? 2 : 1, blocks ? 8 : 1),
    sparsity: numberField(paper.sparsity, 1, 10),
    signals: numberField(paper.signals, 50, 5000, 10),
    snrDb: numberField(20, 0, 60),
    epochs: numberField(paper.epochs, 1, 200),
    forgetting: numberField(paper.forgetting, 0.9, 1, 0.001),
    period: numberField(paper.period, 10, 1000, 5),
    trials: numberField(trials, 1, 200),
    seed: seedField,
    axis: choiceField('epoch', ['epoch', 'time']),
    watch: choiceField(watch, names),
  };
}

export type RaceFields = ReturnType<typeof raceFields>;
export type RaceValues = ValuesOf<RaceFields>;

/** The race that the settings ask for, as `runRace` would take it. */
export function raceOptions(values: RaceValues) {
  const { experiment, algorithms, length, atoms, blockSize, sparsity, signals } = values;
  const { forgetting, period, trials, seed } = values;
  const snrDb = {
    race: [values.snrDb],
    timing: [values.snrDb],
    snr: [10, 20, 30, 40, 50],
    convergence: [10, 20, 30],
  }[experiment];
  return {
    algorithms,
    snrDb,
    length,
    atoms,
    ...(blockSize > 1 && { blockSize }),
    sparsity,
    signals,
    epochs: experiment === 'timing' ? 1 : values.epochs,
    forgetting,
    period,
    trials,
    seed,
  };
}

export type Race = ReturnType<typeof raceOptions>;
