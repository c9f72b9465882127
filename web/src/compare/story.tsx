import type { Story } from '../ui/page';
import { papers } from '../ui/papers';
import { MAX_SIDE } from './use-comparison';

export const story: Story = {
  title: 'Four dictionaries, one noisy picture',
  lede: (
    <>
      Three learners start from the same cosine waves and reshape them to suit this picture. Watch
      their atoms change, and see what that gains over not learning at all.
    </>
  ),
  explanation: (
    <>
      <p>
        This is the denoising experiment of the PURE paper. Each learner trains 256 atoms of
        8&nbsp;×&nbsp;8 pixels on 5,000 patches of the noisy picture; it never sees the clean one.
        Every patch is then rebuilt from just enough atoms to come within the noise, and the
        overlapping patches are averaged.
      </p>
      <p>
        A good dictionary needs fewer atoms for each patch, and each atom that is left out takes
        some noise with it. The charts show the <dfn>PSNR</dfn> that each dictionary would give if
        its learning stopped there; higher is closer to the clean picture. RLS-DLA and PURE dip
        early in each epoch, when they start with no memory and move their atoms boldly.
      </p>
      <p>
        Learning gains most on a regular pattern, such as the bricks, and may gain nothing on an
        irregular one, such as fur. As in the paper, the picture is grey and at most {MAX_SIDE}{' '}
        pixels a side. Of a larger one, the middle is used.
      </p>
    </>
  ),
  papers: [papers.pure, papers.denoising, papers.ksvd, papers.rls],
};

export const codeFor = (sigma: number, seed: number) =>
  `import { addNoise, runPaperDenoising, toGrey } from 'atomsmith';

const options = { sigma: ${sigma}, seed: ${seed} };
const clean = await toGrey(imageData);
const noisy = await addNoise(clean, options);

for (const algorithm of ['dct', 'ksvd', 'rls', 'pure']) {
  const { psnr, seconds } = await runPaperDenoising(noisy, {
    ...options,
    algorithm,
    clean,
  });
  console.log(algorithm, psnr, seconds);
}`;
