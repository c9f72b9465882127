import { useEffect, useState } from 'preact/hooks';

import { useCounter } from '../state/task';
import type { Race } from './settings';
import { useRace } from './use-race';

/** Most atoms are found early, so the first epochs are shown the longest. */
const epochMs = (epoch: number) => 1500 / (epoch + 3);

const END = Infinity;

/**
 * A race under the viewer's control. A trial ends far too soon to be watched, so two things play:
 * trials come in, and a playhead walks through the epochs of those that have.
 */
export function usePlayback(race: Race) {
  const start = matchMedia('(prefers-reduced-motion)').matches ? END : 0;
  const [playhead, setPlayhead] = useState(start);
  /** While paused, the number of trials to hold at. */
  const [held, setHeld] = useState<number>();
  const [attempt, forgetTrials] = useCounter();

  const standings = useRace({ ...race, trials: Math.min(race.trials, held ?? END) }, attempt);
  const epoch = Math.min(playhead, race.epochs);
  const atEnd = epoch === race.epochs;
  const finished = atEnd && standings.trials === race.trials && standings.status === 'done';
  const seek = (target: number) => setPlayhead(target < race.epochs ? target : END);

  const walking = held === undefined && !atEnd && standings.curves.length > 0;
  useEffect(() => {
    if (!walking) return;
    const timer = setTimeout(() => seek(epoch + 1), epoch === 0 ? 0 : epochMs(epoch));
    return () => clearTimeout(timer);
  }, [walking, epoch]);

  return {
    ...standings,
    epoch,
    finished,
    playing: held === undefined && !finished && standings.status !== 'failed',
    seek,
    play: () => {
      if (finished) setPlayhead(0);
      setHeld(undefined);
    },
    // A race that is complete holds nothing back, so later changes of settings run in full.
    pause: () => setHeld(standings.trials < race.trials ? standings.trials : END),
    /** One more epoch or, after the last, one more trial. */
    step: () => {
      setHeld(Math.max(1, standings.trials + (atEnd ? 1 : 0)));
      seek(epoch + 1);
    },
    reset: () => {
      forgetTrials();
      setHeld(0);
      setPlayhead(0);
    },
    /** Runs on, showing the last epoch. */
    skipToEnd: () => {
      setHeld(undefined);
      setPlayhead(END);
    },
  };
}

export type Playback = ReturnType<typeof usePlayback>;
