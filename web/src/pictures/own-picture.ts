import { createContext } from 'preact';
import { useContext, useEffect, useState } from 'preact/hooks';

import { useLatest, useTask } from '../state/task';
import type { Photo } from './decode';
import { pictureWorker } from './picture-worker';

/** The visitor's own picture, which follows them from view to view. */
export function useOwnPicture(onOpen: () => void) {
  const [file, setFile] = useState<File>();
  const [chosen, choose] = useState(false);
  const [dragging, setDragging] = useState(false);

  const task = useTask<{ photo: Photo }>(
    file &&
      (async (signal, publish) => {
        publish({ photo: await pictureWorker.decode(file) });
        if (!signal.aborted) choose(true);
      }),
    [file],
  );

  const open = (files?: FileList | null) => {
    if (!files?.[0]) return;
    setFile(files[0]);
    onOpen();
  };

  useEffect(() => {
    const controller = new AbortController();
    const listen = <Type extends keyof WindowEventMap>(
      type: Type,
      listener: (event: WindowEventMap[Type]) => void,
    ) => addEventListener(type, listener, { signal: controller.signal });

    listen('paste', (event) => open(event.clipboardData?.files));
    listen('dragover', (event) => {
      if (!event.dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      setDragging(true);
    });
    listen('dragleave', () => setDragging(false));
    listen('drop', (event) => {
      event.preventDefault();
      setDragging(false);
      open(event.dataTransfer?.files);
    });
    return () => controller.abort();
  });

  return {
    /** A file that fails to open leaves the last picture in place. */
    photo: useLatest(task.state.photo),
    opening: file !== undefined && task.status === 'running',
    error: task.error,
    chosen,
    dragging,
    open,
    choose(own: boolean) {
      choose(own);
      setFile(undefined);
    },
  };
}

type OwnPicture = ReturnType<typeof useOwnPicture>;

export const OwnPictureContext = createContext<OwnPicture>(undefined as never);
export const useOwnPictureContext = () => useContext(OwnPictureContext);
