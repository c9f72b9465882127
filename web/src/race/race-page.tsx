import type { TrialSnapshot } from 'atomsmith';
import type { ComponentType } from 'preact';

import { lookOf, titlesOf } from '../charts/learners';
import { useSettings } from '../state/settings';
import { Card } from '../ui/card';
import { optionsSource } from '../ui/code-sample';
import { Segments, Select } from '../ui/controls';
import { Notice } from '../ui/notice';
import { Page, type Story } from '../ui/page';
import { ConvergenceCharts, RaceCharts, SnrChart, type ChartProps } from './race-charts';
import { RaceControls } from './race-controls';
import {
  raceOptions,
  type Experiment,
  type Race,
  type RaceFields,
  type RaceValues,
} from './settings';
import { TimingTable } from './timing-table';
import { Transport } from './transport';
import { usePlayback } from './use-playback';
import { useSnapshots } from './use-race';

/** What sets the race for atoms apart from the race for blocks. */
export interface RaceKind {
  view: string;
  noun: ChartProps['noun'];
  story: Story;
  fields: RaceFields;
  /** The title of each experiment on offer. */
  experiments: Partial<Record<Experiment, string>>;
  hints?: Partial<Record<Experiment, string>>;
  /** The settings with which an experiment starts, if not with those on the page. */
  rerun?: (experiment: Experiment) => Partial<RaceValues>;
  /** A look inside one learner. */
  inside: { title: string; caption: string; Picture: ComponentType<{ snapshot: TrialSnapshot }> };
}

const results = {
  race: RaceCharts,
  snr: SnrChart,
  convergence: ConvergenceCharts,
  timing: TimingTable,
};

const codeFor = (race: Race) => `import { runRace } from 'atomsmith';

const curves = await runRace(${optionsSource(race)});

for (const { algorithm, snrDb, recovered } of curves) {
  console.log(algorithm, snrDb, recovered.at(-1));
}`;

interface InsideProps {
  inside: RaceKind['inside'];
  race: Race;
  epoch: number;
  watch: string;
  onWatch: (algorithm: string) => void;
}

function Inside({ inside, race, epoch, watch, onWatch }: InsideProps) {
  const algorithm = race.algorithms.includes(watch) ? watch : (race.algorithms.at(-1) ?? watch);
  const snapshot = useSnapshots(race, algorithm).find((one) => one.epoch >= epoch);
  const picker = (
    <Select
      label="Learner to watch"
      choices={titlesOf(race.algorithms)}
      value={algorithm}
      onChange={onWatch}
    />
  );
  return (
    <Card title={inside.title} caption={inside.caption} action={picker}>
      <div class="inside" style={{ '--learner': lookOf(algorithm).colour }}>
        {snapshot && <inside.Picture snapshot={snapshot} />}
      </div>
    </Card>
  );
}

export function RacePage({
  view,
  noun,
  story,
  fields,
  experiments,
  hints,
  rerun,
  inside,
}: RaceKind) {
  const settings = useSettings(view, fields);
  const { values, set } = settings;
  const race = raceOptions(values);
  const playback = usePlayback(race);
  const { curves, epoch } = playback;
  const Results = results[values.experiment];

  const start = (experiment: Experiment) => {
    if (rerun) settings.reset({ experiment, ...rerun(experiment) });
    else set({ experiment });
    playback.skipToEnd();
  };

  return (
    <Page
      story={story}
      problems={settings.problems}
      controls={<RaceControls fields={fields} settings={settings} />}
      code={codeFor(race)}
    >
      <div class="toolbar">
        <Segments
          label="Experiment"
          choices={experiments}
          value={values.experiment}
          onChange={start}
        />
        <p class="caption hint">{hints?.[values.experiment]}</p>
        {(values.experiment === 'race' || values.experiment === 'convergence') && (
          <Segments
            label="Horizontal axis"
            choices={{ epoch: 'By epoch', time: 'By time' }}
            {...settings.bind('axis')}
          />
        )}
      </div>
      <Transport race={race} playback={playback} />
      <Notice>{playback.error && `These settings cannot run: ${playback.error}`}</Notice>
      <Results race={race} curves={curves} epoch={epoch} noun={noun} axis={values.axis} />
      {values.experiment === 'race' && (
        <Inside
          inside={inside}
          race={race}
          epoch={epoch}
          watch={values.watch}
          onWatch={(watch) => set({ watch })}
        />
      )}
    </Page>
  );
}
