import { defaults } from 'atomsmith';

import { papers } from '../ui/papers';
import { AtomGallery } from './atom-gallery';
import { ExampleSignal } from './example-signal';
import { LearnerList } from './learner-list';
import { RacePage, type RaceKind } from './race-page';
import { raceFields } from './settings';

const paper = { forgetting: 0.99, period: 60, ...defaults.race };

const fields = raceFields({
  blocks: false,
  paper,
  trials: 30,
  watch: 'pure',
  experiments: ['race', 'snr', 'convergence', 'timing'],
});

const recovery: RaceKind = {
  view: 'recovery',
  noun: 'Atoms',
  fields,
  experiments: { race: 'Race', snr: 'Figure 1', convergence: 'Figure 2', timing: 'Table 1' },
  hints: {
    race: 'The figures and the table rerun the PURE paper.',
    snr: 'The paper’s test of recovery against noise.',
    convergence: 'The paper’s test of convergence.',
    timing: 'The paper’s test of speed.',
  },
  rerun: (experiment) => (experiment === 'race' ? {} : { trials: paper.trials }),
  inside: {
    title: 'Atoms locking on',
    caption:
      'The first trial, from the inside. Each grey shape is a hidden atom, and the line over it is the learner’s nearest guess.',
    Picture: AtomGallery,
  },
  story: {
    title: 'Find the hidden atoms',
    lede: (
      <>
        Each signal here is a noisy mix of a few secret patterns, called <dfn>atoms</dfn>. The
        learners see only the signals, and race to work out the whole <dfn>dictionary</dfn> of
        atoms.
      </>
    ),
    illustration: <ExampleSignal />,
    explanation: (
      <>
        <p>
          A <dfn>trial</dfn> draws <var>K</var> random atoms of <var>M</var> values each, and mixes{' '}
          <var>S</var> of them into each of <var>N</var> signals. Every learner then takes turns at
          two steps: explain each signal with a few of its current atoms, and move the atoms to
          explain the signals better. One pass over the signals is an <dfn>epoch</dfn>. A hidden
          atom counts as recovered when its cosine with a learned one is above 0.99.
        </p>
        <p>
          Batch learners, such as MOD and K-SVD, move the atoms once an epoch. Online learners, such
          as RLS-DLA, move them after every signal, and let old signals fade by the factor{' '}
          <var>λ</var>. PURE also goes back over the earlier signals, every <var>P</var> signals.
          Try 10 dB, or fewer signals, and see which learner copes. Auto is the library’s default.
        </p>
        <LearnerList names={fields.algorithms.names} />
      </>
    ),
    papers: [papers.pure, papers.rls, papers.ksvd],
  },
};

export const RecoveryView = () => <RacePage {...recovery} />;
