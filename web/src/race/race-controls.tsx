import { algorithms } from 'atomsmith';

import { LearnerName } from '../charts/learners';
import type { Settings } from '../state/settings';
import { Group, NumberControl } from '../ui/controls';
import type { RaceFields } from './settings';

interface Props {
  fields: RaceFields;
  settings: Settings<RaceFields>;
}

function LearnerPicker({ fields, settings }: Props) {
  const chosen = settings.values.algorithms;
  const toggle = (name: string) => {
    const stays = (other: string) => chosen.includes(other) !== (other === name);
    settings.set({ algorithms: fields.algorithms.names.filter(stays) });
  };
  return (
    <div class="chips">
      {algorithms
        .filter(({ name }) => fields.algorithms.names.includes(name))
        .map(({ name, summary }) => (
          <label key={name} title={summary}>
            <input
              type="checkbox"
              checked={chosen.includes(name)}
              disabled={chosen.length === 1 && chosen.includes(name)}
              onChange={() => toggle(name)}
            />
            <LearnerName algorithm={name} />
          </label>
        ))}
    </div>
  );
}

export function RaceControls({ fields, settings }: Props) {
  const { values, bind, reset } = settings;
  const { experiment } = values;
  const blocks = values.blockSize > 1;
  return (
    <>
      <Group title="Learners">
        <LearnerPicker fields={fields} settings={settings} />
      </Group>
      <Group title="Problem">
        <NumberControl label="Signal length" symbol="M" {...bind('length')} />
        <NumberControl label="Hidden atoms" symbol="K" {...bind('atoms')} />
        {blocks && <NumberControl label="Atoms per block" symbol="s" {...bind('blockSize')} />}
        {blocks ? (
          <NumberControl label="Blocks per signal" symbol="k" {...bind('sparsity')} />
        ) : (
          <NumberControl label="Atoms per signal" symbol="S" {...bind('sparsity')} />
        )}
        <NumberControl label="Signals" symbol="N" {...bind('signals')} />
        {(experiment === 'race' || experiment === 'timing') && (
          <NumberControl label="Signal-to-noise ratio, dB" {...bind('snrDb')} />
        )}
      </Group>
      <Group title="Online learners">
        <NumberControl label="Forgetting factor" symbol="λ" {...bind('forgetting')} />
        <NumberControl
          label={blocks ? 'Signals between updates' : 'Signals between refits'}
          symbol="P"
          {...bind('period')}
        />
      </Group>
      <Group title="Race">
        {experiment !== 'timing' && <NumberControl label="Epochs" {...bind('epochs')} />}
        <NumberControl label="Trials" {...bind('trials')} />
        <NumberControl label="Seed" slider={false} {...bind('seed')} />
        <button onClick={() => reset()}>Restore the defaults</button>
      </Group>
    </>
  );
}
