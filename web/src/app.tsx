import { useEffect } from 'preact/hooks';

import { CompareView } from './compare/compare-view';
import { DenoiseView } from './denoise/denoise-view';
import { InpaintView } from './inpaint/inpaint-view';
import { OwnPictureContext, useOwnPicture } from './pictures/own-picture';
import { BlocksView } from './race/blocks-view';
import { RecoveryView } from './race/recovery-view';
import { linkTo, useRoute } from './state/route';
import { Notice } from './ui/notice';

const views = [
  { name: 'recovery', title: 'Atoms', View: RecoveryView, takesPictures: false },
  { name: 'blocks', title: 'Blocks', View: BlocksView, takesPictures: false },
  { name: 'denoise', title: 'Denoise', View: DenoiseView, takesPictures: true },
  { name: 'compare', title: 'Compare', View: CompareView, takesPictures: true },
  { name: 'inpaint', title: 'Inpaint', View: InpaintView, takesPictures: true },
] as const;

export function App() {
  const route = useRoute();
  const view = views.find(({ name }) => name === route.view) ?? views[0];
  const ownPicture = useOwnPicture(() => {
    if (!view.takesPictures) location.hash = linkTo('denoise');
  });

  useEffect(() => {
    document.title = `${view.title} · atomsmith`;
    scrollTo(0, 0);
  }, [view]);

  return (
    <OwnPictureContext.Provider value={ownPicture}>
      <header class="masthead">
        <a class="brand" href="#/">
          <img src="favicon.svg" alt="" width="22" height="22" />
          atomsmith
        </a>
        <nav aria-label="Views">
          {views.map(({ name, title }) => (
            <a key={name} href={linkTo(name)} aria-current={name === view.name && 'page'}>
              {title}
            </a>
          ))}
        </nav>
        <p>Dictionary learning, live in your browser</p>
      </header>
      <main>
        {route.view !== '' && route.view !== view.name && (
          <Notice>There is no view called “{route.view}”, so this is the first one.</Notice>
        )}
        <view.View />
      </main>
      <footer>
        Everything here is computed on your device, by atomsmith’s C++ core in WebAssembly. Your
        pictures are never uploaded. The samples are CC0, by Lav Varshney, Stefan van der Walt,
        Rachel Michetti and CC0Textures.
      </footer>
      {ownPicture.dragging && <div class="drop-hint">Drop a picture to open it</div>}
    </OwnPictureContext.Provider>
  );
}
