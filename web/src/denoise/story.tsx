import { optionsSource } from '../ui/code-sample';
import type { Story } from '../ui/page';
import { papers } from '../ui/papers';

export const story: Story = {
  title: 'Take the noise out of a picture',
  lede: (
    <>
      Pictures repeat themselves, and noise does not. The denoiser learns the patterns of this one
      picture, rebuilds it from them, and leaves the noise behind.
    </>
  ),
  explanation: (
    <>
      <p>
        The picture is cut into small overlapping patches. Each patch is rebuilt from as few{' '}
        <dfn>atoms</dfn>, or basic patterns, as will bring it within the noise of what was seen.
        Edges and textures fit a few atoms well. Noise fits none, so it is dropped. The rebuilt
        patches are then averaged back into a picture. All presets but Paper go on to gather patches
        that look alike, and learn atoms for each such group: once for Fast, and several times over
        for Balanced and Best. A camera’s noise changes with brightness and comes in blotches, so
        for your own picture it is measured first, and the work is done at four sizes.
      </p>
      <p>
        <dfn>PSNR</dfn> scores a picture against the clean one, in decibels: 3 dB more means half
        the squared error. It needs the clean picture, so it appears only when you add the noise
        yourself. Otherwise, look at what was removed. It should be plain grain; if you can make out
        the subject in it, lower the strength.
      </p>
    </>
  ),
  papers: [papers.denoising, papers.pure],
};

export const codeFor = (options: object) => `import { denoise } from 'atomsmith';

const noisy = context.getImageData(0, 0, width, height);

const { image, sigma } = await denoise(noisy, ${optionsSource(options)});

context.putImageData(image, 0, 0);`;
