import type { Progress } from 'atomsmith';
import { Download } from 'lucide-preact';
import { useState } from 'preact/hooks';

import { useTask, type Task } from '../state/task';
import { Figures } from '../ui/card';
import { saveFile } from '../ui/download';
import { Notice } from '../ui/notice';
import { pictureWorker } from './picture-worker';

interface Props {
  task: Task<{ progress: Progress; image: ImageData }>;
  figures: Record<string, string>;
  /** The download is named after the picture and what was done to it: cat-denoised.png. */
  name: string;
  done: string;
}

function DownloadButton({ image, name }: { image?: ImageData; name: string }) {
  const [request, setRequest] = useState<{ image: ImageData; name: string }>();
  const saving = useTask(
    request && (async () => saveFile(request.name, await pictureWorker.encodePng(request.image))),
    [request],
  );
  const busy = request !== undefined && saving.status === 'running';
  return (
    <>
      <button
        class="primary"
        disabled={!image}
        onClick={() => image && !busy && setRequest({ image, name })}
      >
        <Download /> {busy ? 'Saving…' : 'Download PNG'}
      </button>
      <Notice>{saving.error}</Notice>
    </>
  );
}

/** Progress while a picture is being worked on, and then its figures and its download. */
export function ResultBar({ task, figures, name, done }: Props) {
  const { progress, image } = task.state;
  const fraction = progress?.fraction ?? 0;
  return (
    <div class="result-bar">
      {task.status === 'done' && <Figures figures={figures} />}
      {task.status === 'running' && (
        <div class="working">
          <label class="meter">
            <span>
              {progress?.stage ?? 'starting'} <b>{Math.round(100 * fraction)}%</b>
            </span>
            <progress value={fraction} />
          </label>
          <button onClick={task.cancel}>Cancel</button>
        </div>
      )}
      {(task.status === 'cancelled' || task.status === 'failed') && (
        <div class="working">
          <Notice kind={task.error ? 'problem' : 'info'}>{task.error ?? 'Cancelled.'}</Notice>
          <button onClick={task.restart}>Run again</button>
        </div>
      )}
      <DownloadButton image={image} name={`${name.replace(/\.\w+$/, '')}-${done}.png`} />
    </div>
  );
}
