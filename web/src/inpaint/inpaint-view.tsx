import { inpaint, psnr, type Progress } from 'atomsmith';
import { Eraser, Undo2, WandSparkles } from 'lucide-preact';
import { useState } from 'preact/hooks';

import { Picker, sampleField, useSource, type Source } from '../pictures/picker';
import { pictureWorker } from '../pictures/picture-worker';
import { ResultBar } from '../pictures/result-bar';
import { Viewer } from '../pictures/viewer';
import { choiceField, numberField } from '../state/fields';
import { useSettings } from '../state/settings';
import { useLatest, useTask } from '../state/task';
import { Group, NumberControl, Segments } from '../ui/controls';
import { decibels, duration } from '../ui/format';
import { Page } from '../ui/page';
import { code, story } from './story';
import { pathOf, scratchesOn, type Stroke } from './strokes';
import { useBrush } from './use-brush';

const fields = {
  sample: sampleField('coffee'),
  brush: numberField(10, 2, 60),
  show: choiceField('result', ['result', 'strokes']),
};

const SCRATCH_COVER = 5;

interface Damaged {
  image: ImageData;
  /** The picture before it was scratched, if it is a sample. */
  clean?: ImageData;
}

function useDamaged({ photo, sample }: Source): Damaged | undefined {
  return useTask<{ damaged: Damaged }>(
    photo &&
      (async (_, publish) => {
        const { image } = photo;
        if (!sample) publish({ damaged: { image } });
        else
          publish({ damaged: { image: await pictureWorker.drawScratches(image), clean: image } });
      }),
    [photo],
  ).state.damaged;
}

function useRepair(damaged: Damaged | undefined, strokes: Stroke[]) {
  return useTask<{ progress: Progress; image: ImageData; figures: Record<string, string> }>(
    damaged &&
      (async (signal, publish) => {
        const { width, height } = damaged.image;
        const figures: Record<string, string> = { Strokes: String(strokes.length) };
        let { image } = damaged;
        if (strokes.length > 0) {
          const mask = await pictureWorker.drawMask(width, height, strokes);
          const start = performance.now();
          const onProgress = (progress: Progress) => publish({ progress });
          ({ image } = await inpaint(image, mask, { signal, onProgress }));
          figures.Time = duration((performance.now() - start) / 1000);
        }
        if (damaged.clean) figures.PSNR = decibels(await psnr(image, damaged.clean, { signal }));
        publish({ image, figures });
      }),
    [damaged, strokes],
  );
}

export function InpaintView() {
  const { values, problems, set, bind } = useSettings('inpaint', fields);
  const [mode, setMode] = useState<'paint' | 'pan'>('paint');
  const source = useSource(values.sample);
  const damaged = useDamaged(source);
  const { tool, tip, wet, strokes, setStrokes } = useBrush(damaged?.image, values.brush);
  const repair = useRepair(damaged, strokes);
  const repaired = useLatest(repair.state.image, damaged);

  const showsResult = values.show === 'result' && strokes.length > 0;
  const image = useLatest((showsResult ? repaired : undefined) ?? damaged?.image);
  const marks = [...(showsResult && repair.status === 'done' ? [] : strokes), wet];

  const controls = (
    <Group title="Brush">
      <Segments
        label="Dragging"
        choices={{ paint: 'Paint', pan: 'Pan' }}
        value={mode}
        onChange={setMode}
      />
      <NumberControl label="Width, in pixels" {...bind('brush')} />
      <div class="button-row">
        <button disabled={strokes.length === 0} onClick={() => setStrokes(strokes.slice(0, -1))}>
          <Undo2 /> Undo
        </button>
        <button disabled={strokes.length === 0} onClick={() => setStrokes([])}>
          <Eraser /> Clear
        </button>
      </div>
      {damaged?.clean && (
        <button onClick={() => setStrokes(scratchesOn(damaged.image, SCRATCH_COVER))}>
          <WandSparkles /> Paint the scratches for me
        </button>
      )}
      <p class="caption">{tool.hint}</p>
    </Group>
  );

  return (
    <Page story={story} problems={problems} controls={controls} code={code}>
      <div class="toolbar">
        <Picker source={source} onPick={(sample) => set({ sample })} />
        <Segments
          label="Show"
          choices={{ result: 'Result', strokes: 'My strokes' }}
          {...bind('show')}
        />
      </div>
      {image ? (
        <Viewer
          before={{ label: showsResult ? 'Repaired' : 'Drag to paint over a flaw', image }}
          tool={mode === 'paint' ? tool : undefined}
        >
          <g class="strokes">
            {marks.map(
              (stroke, index) =>
                stroke.spots.length > 0 && (
                  <path key={index} d={pathOf(stroke)} stroke-width={stroke.width} />
                ),
            )}
          </g>
          {tip && mode === 'paint' && (
            <circle class="brush" cx={tip.x} cy={tip.y} r={values.brush / 2} />
          )}
        </Viewer>
      ) : (
        <div class="viewer" />
      )}
      <ResultBar
        task={repair}
        figures={repair.state.figures ?? {}}
        name={source.photo?.name ?? ''}
        done="repaired"
      />
    </Page>
  );
}
