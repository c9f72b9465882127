export interface Paper {
  authors: string;
  title: string;
}

export const papers = {
  pure: {
    authors: 'E. M. Eksioglu',
    title:
      'Online dictionary learning algorithm with periodic updates and its application to image denoising',
  },
  blocks: { authors: 'E. M. Eksioglu', title: 'Dictionary learning for block-sparse signals' },
  sac: {
    authors: 'L. Zelnik-Manor, K. Rosenblum and Y. C. Eldar',
    title: 'Dictionary optimization for block-sparse representations',
  },
  ksvd: {
    authors: 'M. Aharon, M. Elad and A. Bruckstein',
    title: 'K-SVD: an algorithm for designing overcomplete dictionaries for sparse representation',
  },
  rls: {
    authors: 'K. Skretting and K. Engan',
    title: 'Recursive least squares dictionary learning algorithm',
  },
  denoising: {
    authors: 'M. Elad and M. Aharon',
    title: 'Image denoising via sparse and redundant representations over learned dictionaries',
  },
} satisfies Record<string, Paper>;
