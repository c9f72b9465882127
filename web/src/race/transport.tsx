import { Pause, Play, RotateCcw, StepForward } from 'lucide-preact';

import type { Race } from './settings';
import type { Playback } from './use-playback';

export function Transport({ race, playback }: { race: Race; playback: Playback }) {
  const { playing, finished, epoch, trials } = playback;
  const action = playing ? 'Pause' : finished ? 'Replay' : 'Play';
  return (
    <div class="transport">
      <button
        class="primary round"
        aria-label={action}
        title={action}
        onClick={playing ? playback.pause : playback.play}
      >
        {playing ? <Pause fill="currentColor" /> : <Play fill="currentColor" />}
      </button>
      <button
        class="round"
        aria-label="Step"
        title="Step: one more epoch, and after the last, one more trial"
        disabled={finished}
        onClick={playback.step}
      >
        <StepForward />
      </button>
      <button class="round" aria-label="Reset" title="Reset" onClick={playback.reset}>
        <RotateCcw />
      </button>
      <label class="meter epochs">
        <span>
          Epoch <b>{epoch}</b> of {race.epochs}
        </span>
        <input
          type="range"
          min={0}
          max={race.epochs}
          value={epoch}
          onInput={(event) => {
            playback.pause();
            playback.seek(event.currentTarget.valueAsNumber);
          }}
        />
      </label>
      <label class="meter">
        <span>
          Trials <b>{trials}</b> of {race.trials}
        </span>
        <progress max={race.trials} value={trials} />
      </label>
    </div>
  );
}
