// The types follow the input: Float32Array in, Float32Array out, and likewise ImageData.

import { createLearner, denoise, encode, type Matrix } from 'atomsmith';

export async function weights(signals: Matrix<Float32Array>): Promise<Float32Array> {
  using learner = await createLearner({ atoms: 64, sparsity: 4 });
  const { dictionary } = await learner.fit(signals);
  // @ts-expect-error: a misspelt option does not compile.
  await encode(signals, dictionary, { sparsty: 4 });
  return (await encode(signals, dictionary, { sparsity: 4, coder: 'ormp' })).values;
}

export async function cleaned(noisy: ImageData): Promise<ImageData> {
  // @ts-expect-error: nor does an unknown preset.
  await denoise(noisy, { preset: 'quick' });
  return (await denoise(noisy, { preset: 'fast' })).image;
}
