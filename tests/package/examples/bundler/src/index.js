// Neither `vite`, `vite build` nor `webpack` needs a configuration for this.

import { denoise } from 'atomsmith';

const context = document.querySelector('canvas').getContext('2d');
const noisy = context.createImageData(128, 128);
noisy.data.forEach((_, i) => (noisy.data[i] = i % 4 === 3 ? 255 : 100 + 50 * Math.random()));

denoise(noisy).then(({ image, sigma }) => {
  context.putImageData(image, 0, 0);
  document.querySelector('output').value = `Removed noise of sigma ${sigma.toFixed(1)}`;
});
