import type { Story } from '../ui/page';
import { papers } from '../ui/papers';

export const story: Story = {
  title: 'Paint over a scratch',
  lede: (
    <>
      What you paint is thrown away, and filled in again from patterns learned in the picture around
      it. It suits scratches, dust, wires and small print.
    </>
  ),
  explanation: (
    <>
      <p>
        A patch of a picture can be built from a few <dfn>atoms</dfn>, or basic patterns. When some
        of its pixels are missing, the others are usually enough to tell which atoms those are, and
        the atoms then supply what is missing. That is how an edge or a texture carries on across
        the gap, where a blur would smear it.
      </p>
      <p>
        Cover the whole flaw, since any part that is left counts as real. Keep the brush narrow: a
        hole much wider than a patch has too little around it to go on. Pixels that you have not
        painted stay exactly as they were.
      </p>
    </>
  ),
  papers: [papers.ksvd, papers.denoising],
};

export const code = `import { inpaint } from 'atomsmith';

const damaged = context.getImageData(0, 0, width, height);

// A byte for each pixel: non-zero where it is missing.
const mask = new Uint8Array(width * height);
mask[y * width + x] = 1;

const { image } = await inpaint(damaged, mask);
context.putImageData(image, 0, 0);`;
