import { algorithms, defaults, runRace } from 'atomsmith';
import { expect, test } from 'vitest';

import { button, card, choose, downloadCsv, expectAccessible, setNumber, useDemo } from './demo.js';

const open = useDemo();

const trialsIn = (page, count, of = count) => page.getByText(`Trials ${count} of ${of}`).waitFor();

function finalScores(rows) {
  return Object.fromEntries(rows.map((row) => [row.algorithm, row.recoveredPercent]));
}

test('the race starts by itself, with the paper’s ranking and the numbers of its code sample', async () => {
  const page = await open('recovery?trials=6');
  await trialsIn(page, 6);
  const rows = await downloadCsv(page, 'Atoms recovered');
  const scores = finalScores(rows);
  expect(scores.pure).toBeGreaterThan(85);
  expect(scores.pure).toBeGreaterThan(scores.mod);

  const code = await page.locator('code').innerText();
  const options = new Function(`return ${/runRace\((\{.*?\})\)/s.exec(code)[1]}`)();
  const curves = await runRace(options);
  expect(curves).toHaveLength(5);
  for (const { algorithm, recovered, recoveredDeviation } of curves) {
    const own = rows.filter((row) => row.algorithm === algorithm);
    expect(own.map((row) => row.recoveredPercent)).toEqual(recovered);
    expect(own.map((row) => row.deviation)).toEqual(recoveredDeviation);
  }

  const chart = card(page, 'Atoms recovered');
  expect(await chart.locator('.legend').innerText()).toContain(`${scores.pure.toFixed(1)}%`);
  await chart.getByRole('img').press('ArrowLeft');
  await chart.getByText('At epoch 59').waitFor();
  await chart.getByRole('img').hover({ position: { x: 42, y: 100 } });
  await chart.getByText('At epoch 1', { exact: true }).waitFor();

  await expectAccessible(page);
});

test('every learner of the library is on offer, and settings survive a reload', async () => {
  const page = await open('recovery?algorithms=mod&trials=1&epochs=3');
  const plain = algorithms.filter((row) => row.plain);
  expect(await page.locator('.chips label').allInnerTexts()).toEqual(plain.map((row) => row.title));

  await page.getByRole('checkbox', { name: 'PURE' }).check();
  await setNumber(page, 'Hidden atoms', 24);
  await page.getByText('of 24 atoms found').waitFor();
  await choose(page, 'By time');
  await page.waitForURL(/algorithms=mod,pure&atoms=24&.*axis=time/);
  await page.reload();
  await trialsIn(page, 1);
  const rows = await downloadCsv(page, 'Error');
  expect(rows.map((row) => row.algorithm)).toEqual(['mod', 'mod', 'mod', 'pure', 'pure', 'pure']);
  expect(rows[5].milliseconds).toBeGreaterThan(rows[3].milliseconds);
});

test('reset, step, play and pause', async () => {
  const page = await open('recovery?algorithms=pure&trials=200');
  await button(page, 'Reset').click();
  await trialsIn(page, 0, 200);
  for (const epoch of [1, 2]) {
    await button(page, 'Step').click();
    await page.getByText(`Epoch ${epoch} of 60`).waitFor();
  }
  await trialsIn(page, 1, 200);
  const rows = await downloadCsv(page, 'Atoms recovered');
  expect(rows.map((row) => row.epoch)).toEqual([1, 2]);
  // The gallery shows the first trial, which so far is the only one.
  const found = Math.round((30 * rows[1].recoveredPercent) / 100);
  await page.getByText(`${found} of 30 atoms found at epoch 2`).waitFor();
  expect(await page.locator('.atoms .found').count()).toBe(found);

  await button(page, 'Play').click();
  await page.getByText(/Trials ([2-9]|\d\d+) of/).waitFor();
  await button(page, 'Pause').click();
  await button(page, 'Play').waitFor();
  const held = await page.locator('.transport').innerText();
  await page.waitForTimeout(500);
  expect(await page.locator('.transport').innerText()).toBe(held);
});

test('a change of settings cancels work that would take many minutes', async () => {
  const page = await open(
    'recovery?algorithms=mod-cu&signals=5000&length=64&atoms=128&sparsity=10&trials=4',
  );
  await setNumber(page, 'Signals N', 50);
  await trialsIn(page, 4);
});

test('one click reruns each of the paper’s figures', async () => {
  const page = await open('recovery?atoms=40');
  const rerun = async (name, title) => {
    await choose(page, name);
    await card(page, title).waitFor();
    expect(page.url()).toMatch(/\?experiment=\w+&trials=80$/);
    await setNumber(page, 'Trials', 2);
    await trialsIn(page, 2);
    return downloadCsv(page, title);
  };

  const figure1 = await rerun('Figure 1', 'Atoms recovered against noise');
  const pure = figure1.filter((row) => row.algorithm === 'pure');
  expect(pure.map((row) => row.snrDb)).toEqual([10, 20, 30, 40, 50]);
  expect(pure[0].recoveredPercent).toBeLessThan(pure[2].recoveredPercent - 20);

  const figure2 = await rerun('Figure 2', 'Convergence at 30 dB');
  expect(finalScores(figure2).pure).toBe(pure[2].recoveredPercent);

  const table1 = await rerun('Table 1', 'Time per epoch');
  expect(table1.find((row) => row.algorithm === 'mod-cu').paperSeconds).toBe(18.0019);
  expect(table1.filter((row) => row.seconds >= 0)).toHaveLength(5);
  await expectAccessible(page);
});

test('block learners find the blocks', async () => {
  const page = await open('blocks?algorithms=block-rls&trials=1&epochs=8');
  await trialsIn(page, 1);
  const percent = finalScores(await downloadCsv(page, 'Blocks recovered'))['block-rls'];
  expect(percent).toBeGreaterThanOrEqual(70);
  await page.getByText(`${percent / 5} of 20 blocks found at epoch 8`).waitFor();
  expect(await page.locator('.heat-map .found').count()).toBe(percent / 5);
  await expectAccessible(page);

  await choose(page, 'Against noise');
  await card(page, 'Blocks recovered against noise').waitFor();
  await trialsIn(page, 1);
  const rows = await downloadCsv(page, 'Blocks recovered against noise');
  expect(rows.find((row) => row.snrDb === 20).recoveredPercent).toBe(percent);
});

test('the block race has the command’s learners, plain baselines included', async () => {
  const page = await open('blocks?trials=1&epochs=6');
  await trialsIn(page, 1);
  const scores = finalScores(await downloadCsv(page, 'Blocks recovered'));
  expect(Object.keys(scores).sort()).toEqual(defaults.blockRace.algorithms.toSorted());
  expect(scores.ksvd).toBeLessThan(scores['block-rls']);
  const lines = page.locator('.chips path');
  const colours = await lines.evaluateAll((all) => all.map((line) => line.getAttribute('stroke')));
  expect(new Set(colours).size).toBe(defaults.blockRace.algorithms.length);
});

test('a nonsense address is explained as text, and the page works on', async () => {
  const page = await open(
    'nowhere?trials=1&atoms=-3&sparsity=2.5&algorithms=<b>x</b>&constructor=%',
  );
  await trialsIn(page, 1);
  const message = (await page.getByRole('alert').allInnerTexts()).join(' ');
  expect(message).toContain('no view called “nowhere”');
  expect(message).toContain('“atoms” must be a whole number from 4 to 128, not “-3”');
  expect(message).toContain('not “2.5”');
  expect(message).toContain('not “<b>x</b>”');
  expect(message).toContain('“constructor” is not a setting');
});

test('settings that cannot run are explained, and can be mended', async () => {
  const page = await open('recovery?atoms=4&sparsity=8&trials=1');
  expect(await page.getByRole('alert').innerText()).toMatch(/cannot run.*sparsity/);
  await setNumber(page, 'Atoms per signal', 2);
  await trialsIn(page, 1);
  expect(await page.getByRole('alert').count()).toBe(0);
});
