import { format } from 'd3';

const threeDigits = format('.3r');

export const percent = (value: number): string => `${value.toFixed(1)}%`;

export const decibels = (value: number): string =>
  Number.isFinite(value) ? `${value.toFixed(2)} dB` : 'exact';

export const duration = (seconds: number): string =>
  seconds < 1 ? `${threeDigits(seconds * 1000)} ms` : `${threeDigits(seconds)} s`;

/** A dash stands for a figure that has not come yet. */
export const orDash = (value: number | undefined, show: (value: number) => string): string =>
  value === undefined ? '–' : show(value);
