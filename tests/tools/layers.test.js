import { expect, test } from 'vitest';

import { dependencyFaults } from '../../.tools/layers.js';

const faultsOf = (sources) => dependencyFaults(new Map(Object.entries(sources)));

test('a layer may include only those before it', () => {
  const coder = { 'native/src/coding/rule.h': '', 'native/src/base/job.h': '' };
  expect(faultsOf({ ...coder, 'native/src/learning/a.h': '#include "coding/rule.h"' })).toEqual([]);
  for (const file of ['native/src/simd/a.h', 'native/include/atomsmith/a.h', 'native/cli/a.cpp']) {
    expect(faultsOf({ ...coder, [file]: '#include "coding/rule.h"' })).toEqual([
      `${file} may not use native/src/coding/rule.h`,
    ]);
  }
});

test('imports may form no circle, not even of types', () => {
  const sources = {
    'web/a/one.ts': "import type { Two } from '../b/two';",
    'web/b/two.tsx': "import { one } from '../a/one.js';",
  };
  expect(faultsOf(sources)).toEqual(['a circle: web/a/one.ts → web/b/two.tsx → web/a/one.ts']);
});
