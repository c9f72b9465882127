import { ImageUp } from 'lucide-preact';
import { useRef } from 'preact/hooks';

import { choiceField } from '../state/fields';
import { useTask } from '../state/task';
import { keysOf } from '../ui/controls';
import { Notice } from '../ui/notice';
import type { Photo } from './decode';
import { useOwnPictureContext } from './own-picture';
import { pictureWorker } from './picture-worker';

const samples = {
  chelsea: 'Cat',
  coffee: 'Coffee',
  camera: 'Photographer',
  brick: 'Bricks',
};

type Sample = keyof typeof samples;

export const sampleField = (initial: Sample) => choiceField(initial, keysOf(samples));

const addressOf = (sample: Sample) => `samples/${sample}.png`;

export interface Source {
  photo?: Photo;
  /** Absent while the picture is the visitor's own. */
  sample?: Sample;
  error?: string;
}

/** The picture to work on: the visitor's own if they chose it, or else the sample. */
export function useSource(sample: Sample): Source {
  const own = useOwnPictureContext();
  const { state, error } = useTask<{ photo: Photo }>(
    async (signal, publish) => {
      const response = await fetch(addressOf(sample), { signal });
      const file = new File([await response.blob()], `${sample}.png`);
      publish({ photo: await pictureWorker.decode(file) });
    },
    [sample],
  );
  if (own.chosen) return { photo: own.photo, error: own.error };
  return { photo: state.photo, sample, error: own.error ?? error };
}

export function Picker({ source, onPick }: { source: Source; onPick: (sample: Sample) => void }) {
  const own = useOwnPictureContext();
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <div class="picker" role="group" aria-label="Picture">
        {keysOf(samples).map((sample) => (
          <button
            key={sample}
            class="thumbnail"
            title={samples[sample]}
            aria-pressed={sample === source.sample}
            onClick={() => {
              own.choose(false);
              onPick(sample);
            }}
          >
            <img src={addressOf(sample)} alt={samples[sample]} />
          </button>
        ))}
        {own.photo && (
          <button class="own" aria-pressed={own.chosen} onClick={() => own.choose(true)}>
            <span>{own.photo.name}</span>
          </button>
        )}
        <button onClick={() => input.current?.click()}>
          <ImageUp /> {own.opening ? 'Opening…' : 'Open yours'}
        </button>
        <span class="caption">or drop or paste it. It stays on this device.</span>
        <input
          ref={input}
          type="file"
          accept="image/*"
          hidden
          onChange={({ currentTarget }) => {
            own.open(currentTarget.files);
            // Otherwise the same file could not be opened twice in a row.
            currentTarget.value = '';
          }}
        />
      </div>
      <Notice>{source.error}</Notice>
      <Notice kind="info">{source.photo?.note}</Notice>
    </>
  );
}
