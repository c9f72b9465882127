import { defaults } from 'atomsmith';

import { papers } from '../ui/papers';
import { CoUsage } from './co-usage';
import { LearnerList } from './learner-list';
import { RacePage, type RaceKind } from './race-page';
import { raceFields } from './settings';

const fields = raceFields({
  blocks: true,
  paper: { forgetting: 0.998, period: 250, ...defaults.blockRace, epochs: 30 },
  trials: 8,
  watch: 'block-mod',
  experiments: ['race', 'snr'],
});

const blocks: RaceKind = {
  view: 'blocks',
  noun: 'Blocks',
  fields,
  experiments: { race: 'Race', snr: 'Against noise' },
  inside: {
    title: 'Atoms sorting into blocks',
    caption:
      'The first trial, from the inside. Each row and column is a learned atom, and a cell is stronger the more signals use both.',
    Picture: CoUsage,
  },
  story: {
    title: 'Find the atoms that work together',
    lede: (
      <>
        Now the hidden atoms come in teams, called <dfn>blocks</dfn>, and a signal uses a block
        whole or not at all. The learners must find the atoms, and which of them belong together.
      </>
    ),
    explanation: (
      <>
        <p>
          A trial draws <var>K</var> atoms in blocks of <var>s</var>, and mixes <var>k</var> blocks
          into each signal. Atoms of one block keep turning up in the same signals. So a learner
          counts how often each pair is used together, and merges the closest until its blocks are
          full. It then explains the signals block by block, and improves the atoms.
        </p>
        <p>
          The batch learners regroup once an epoch. The online learner moves its atoms after every
          signal, and regroups every <var>P</var> signals. A hidden block counts as recovered when a
          learned one spans nearly the same space; the single atoms inside need not match.
        </p>
        <p>
          K-SVD and PURE are the baselines, and know nothing of blocks. They get as many
          coefficients, <var>k</var> × <var>s</var> for each signal, and their atoms are grouped
          only to be scored.
        </p>
        <LearnerList names={fields.algorithms.names} />
      </>
    ),
    papers: [papers.blocks, papers.sac],
  },
};

export const BlocksView = () => <RacePage {...blocks} />;
