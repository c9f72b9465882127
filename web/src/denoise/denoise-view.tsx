import { useMemo } from 'preact/hooks';

import { Picker, useSource } from '../pictures/picker';
import { pictureWorker } from '../pictures/picture-worker';
import { MIDDLE } from '../pictures/pixels';
import { ResultBar } from '../pictures/result-bar';
import { Viewer, type Layer } from '../pictures/viewer';
import { useSettings } from '../state/settings';
import { useLatest, useTask } from '../state/task';
import { Segments } from '../ui/controls';
import { decibels, duration, orDash } from '../ui/format';
import { Notice } from '../ui/notice';
import { Page } from '../ui/page';
import { addsNoise, DenoiseControls, fields } from './settings';
import { codeFor, story } from './story';
import { useDenoising, useNoisy, type Denoising, type Noisy } from './use-denoising';

/** What was removed is magnified until its deviation is about this many grey levels. */
const VISIBLE_NOISE = 30;

function useRemoved(noisy: Noisy | undefined, { image, sigma = 1 }: Partial<Denoising>) {
  const gain = Math.ceil(VISIBLE_NOISE / Math.max(sigma, 1));
  const { state } = useTask<{ layer: Layer }>(
    noisy &&
      image &&
      (async (_, publish) => {
        const removed = await pictureWorker.difference(noisy.image, image, gain);
        publish({ layer: { label: `Removed, × ${gain}`, image: removed } });
      }),
    [noisy, image],
  );
  return state.layer;
}

function figuresOf(noisy: Noisy | undefined, { sigma, seconds, psnr }: Partial<Denoising>) {
  const scores: Record<string, string> = noisy?.clean
    ? { 'PSNR before': orDash(noisy.psnr, decibels), 'PSNR after': orDash(psnr, decibels) }
    : { 'Noise found': orDash(sigma, (level) => `σ = ${level.toFixed(1)}`) };
  return {
    ...scores,
    Time: orDash(seconds, duration),
    Size: noisy ? `${noisy.image.width} × ${noisy.image.height}` : '–',
  };
}

export function DenoiseView() {
  const settings = useSettings('denoise', fields);
  const { values, set, bind } = settings;
  const { sigma, seed, preset, strength } = values;
  const source = useSource(values.sample);
  const isSample = source.sample !== undefined;
  const noise = addsNoise(values, isSample) ? { sigma, seed } : undefined;
  const options = { preset, strength, sigma: noise?.sigma };

  const noising = useNoisy(source.photo, noise);
  const { noisy } = noising.state;
  const focus = useMemo(() => ({ current: MIDDLE }), [source.photo]);
  const denoising = useDenoising(noisy, options, focus);
  const { image, preview } = denoising.state;
  const removed = useRemoved(values.show === 'removed' ? noisy : undefined, denoising.state);

  // The last result stays up until the next is ready, so that the two can be compared.
  const result = values.show === 'removed' ? removed : image && { label: 'Denoised', image };
  const early = preview && !image ? { label: 'Preview', ...preview } : undefined;
  const after = useLatest(result ?? early, noisy);
  const before = useLatest(
    noisy && { label: noisy.clean ? 'Noisy' : 'Original', image: noisy.image },
  );

  return (
    <Page
      story={story}
      problems={settings.problems}
      controls={<DenoiseControls settings={settings} isSample={isSample} />}
      code={codeFor(options)}
    >
      <div class="toolbar">
        <Picker source={source} onPick={(sample) => set({ sample })} />
        <Segments
          label="Show"
          choices={{ result: 'Result', removed: 'What was removed' }}
          {...bind('show')}
        />
      </div>
      <Notice>{noising.error}</Notice>
      {before ? (
        <Viewer
          key={source.photo?.name}
          before={before}
          after={after}
          onLook={(place) => (focus.current = place)}
        />
      ) : (
        <div class="viewer" />
      )}
      <ResultBar
        task={denoising}
        figures={figuresOf(noisy, denoising.state)}
        name={source.photo?.name ?? ''}
        done="denoised"
      />
    </Page>
  );
}
