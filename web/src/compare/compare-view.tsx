import { explainPatch } from 'atomsmith';

import { lookOf, titlesOf } from '../charts/learners';
import { Picker, sampleField, useSource } from '../pictures/picker';
import { clampTo, type Spot } from '../pictures/pixels';
import { Viewer, type Tool } from '../pictures/viewer';
import { choiceField, numberField, seedField } from '../state/fields';
import { useSettings } from '../state/settings';
import { useLatest, useTask } from '../state/task';
import { Card } from '../ui/card';
import { NumberControl, Segments } from '../ui/controls';
import { DataTable, type Column } from '../ui/data-table';
import { decibels, duration } from '../ui/format';
import { Notice } from '../ui/notice';
import { Page } from '../ui/page';
import { Dictionary } from './dictionary';
import { LearningCharts } from './learning-charts';
import { PatchRecipe, type Recipe } from './patch-recipe';
import { codeFor, story } from './story';
import { contenders, MAX_SIDE, useComparison, type Run } from './use-comparison';

const fields = {
  sample: sampleField('brick'),
  sigma: numberField(20, 5, 60),
  seed: seedField,
  show: choiceField('pure', contenders),
  x: numberField(357, 0, MAX_SIDE - 1),
  y: numberField(156, 0, MAX_SIDE - 1),
};

const ARROW_STEP = 4;

const columns: Column<Partial<Run>>[] = [
  { title: 'PSNR', key: 'psnrDb', value: (run) => run.result?.psnr, format: decibels },
  {
    title: 'Atoms per patch',
    key: 'atomsPerPatch',
    value: (run) => run.snapshots?.at(-1)?.sparsity,
    format: (atoms) => atoms.toFixed(2),
  },
  { title: 'Time', key: 'seconds', value: (run) => run.result?.seconds, format: duration },
];

export function CompareView() {
  const { values, problems, set, bind } = useSettings('compare', fields);
  const { sigma, seed, show } = values;
  const source = useSource(values.sample);
  const { state: runs, error } = useComparison(source.photo, sigma, seed);
  const { noisy } = runs;
  const { title } = lookOf(show);
  const result = runs[show]?.result;
  const dictionary = result?.dictionary ?? runs[show]?.snapshots.at(-1)?.dictionary;
  const spot = noisy ? clampTo(noisy.image, values) : values;

  const explaining = useTask<{ recipe: Recipe }>(
    noisy &&
      dictionary &&
      (async (_, publish) => {
        // Too short to be worth aborting, which can cost the library a worker.
        const patch = await explainPatch(noisy.picture, dictionary, { ...spot, sigma });
        publish({ recipe: { ...patch, dictionary } });
      }),
    [noisy, dictionary, spot.x, spot.y],
  );
  const recipe = useLatest(explaining.state.recipe, noisy);

  const pick = (target: Spot) => noisy && set(clampTo(noisy.image, target));
  const tool: Tool = {
    hint: 'The arrow keys choose a patch.',
    click: pick,
    arrow: ({ x, y }) => pick({ x: spot.x + ARROW_STEP * x, y: spot.y + ARROW_STEP * y }),
  };

  return (
    <Page story={story} problems={problems} code={codeFor(sigma, seed)}>
      <div class="toolbar">
        <Picker source={source} onPick={(sample) => set({ sample })} />
        <div class="inline-controls">
          <NumberControl label="Noise level" symbol="σ" {...bind('sigma')} />
          <NumberControl label="Seed" slider={false} {...bind('seed')} />
        </div>
      </div>
      <Notice>{error ?? explaining.error}</Notice>
      <div class="comparison">
        <LearningCharts runs={runs} />
        {noisy ? (
          <Viewer
            before={{ label: `Noisy, ${decibels(noisy.psnr)}`, image: noisy.image }}
            after={result && { label: title, image: result.image }}
            tool={tool}
          >
            {recipe && (
              <rect
                class="patch"
                x={recipe.left}
                y={recipe.top}
                width={recipe.size}
                height={recipe.size}
              />
            )}
          </Viewer>
        ) : (
          <div class="viewer" />
        )}
        <DataTable
          title="Results"
          caption="A flat patch needs no atom, so the mean can be below 1. The time is for learning and denoising on one core, without the charts."
          rows={contenders.map((algorithm) => ({ algorithm, ...runs[algorithm] }))}
          columns={columns}
        />
        <Card
          title="Inside a patch"
          caption="Click the picture to see which atoms make up that spot."
        >
          <div class="inside-patch">
            <div>
              <Segments label="Dictionary" choices={titlesOf(contenders)} {...bind('show')} />
              {recipe && <PatchRecipe recipe={recipe} />}
            </div>
            <Dictionary
              dictionary={recipe?.dictionary}
              marked={recipe?.atoms}
              label="The dictionary, with the patch’s atoms framed"
            />
          </div>
        </Card>
      </div>
    </Page>
  );
}
