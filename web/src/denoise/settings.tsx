import type { DenoiseOptions } from 'atomsmith';

import { sampleField } from '../pictures/picker';
import { choiceField, numberField, seedField, type ValuesOf } from '../state/fields';
import type { Settings } from '../state/settings';
import { Group, keysOf, NumberControl, Segments } from '../ui/controls';

type Preset = NonNullable<DenoiseOptions['preset']>;

const presets: Record<Preset, string> = {
  fast: 'Fast',
  balanced: 'Balanced',
  best: 'Best',
  paper: 'Paper',
};

const presetNotes: Record<Preset, string> = {
  fast: 'The quickest, for large photos and small devices.',
  balanced: 'Most of the quality in a fraction of the time.',
  best: 'The cleanest result, and many times slower.',
  paper: 'The method of the PURE paper.',
};

export const fields = {
  sample: sampleField('coffee'),
  /** auto adds noise to a sample, and none to the visitor's own picture. */
  noise: choiceField('auto', ['auto', 'add', 'keep']),
  sigma: numberField(25, 1, 80),
  seed: seedField,
  preset: choiceField('balanced', keysOf(presets)),
  strength: numberField(1, 0.1, 2, 0.05),
  show: choiceField('result', ['result', 'removed']),
};

type Values = ValuesOf<typeof fields>;

const usualNoise = (isSample: boolean) => (isSample ? 'add' : 'keep');

export const addsNoise = ({ noise }: Values, isSample: boolean): boolean =>
  (noise === 'auto' ? usualNoise(isSample) : noise) === 'add';

export function DenoiseControls(props: { settings: Settings<typeof fields>; isSample: boolean }) {
  const { values, set, bind } = props.settings;
  const adding = addsNoise(values, props.isSample);
  return (
    <>
      <Group title="Noise">
        <Segments
          label="Noise"
          choices={{ add: 'Add noise', keep: 'Clean as it is' }}
          value={adding ? 'add' : 'keep'}
          onChange={(noise) =>
            set({ noise: noise === usualNoise(props.isSample) ? 'auto' : noise })
          }
        />
        <p class="caption">
          {adding
            ? 'An experiment: the clean picture is known, so the result can be scored.'
            : 'The level and grain of the noise are measured from the picture itself.'}
        </p>
        {adding && <NumberControl label="Noise level" symbol="σ" {...bind('sigma')} />}
        {adding && <NumberControl label="Seed" slider={false} {...bind('seed')} />}
      </Group>
      <Group title="Denoiser">
        <Segments label="Preset" choices={presets} {...bind('preset')} />
        <p class="caption">{presetNotes[values.preset]}</p>
        <NumberControl label="Strength" {...bind('strength')} />
        <p class="caption">Lower keeps grain; higher smooths more.</p>
      </Group>
    </>
  );
}
