import { csvFormat } from 'd3';
import { Download } from 'lucide-preact';

export function saveFile(name: string, contents: Blob): void {
  const href = URL.createObjectURL(contents);
  Object.assign(document.createElement('a'), { href, download: name }).click();
  // Safari reads the file some time after the click.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function CsvButton({ title, rows }: { title: string; rows: object[] }) {
  const name = `${title.toLowerCase().replaceAll(/\W+/g, '-')}.csv`;
  return (
    <button
      class="quiet"
      aria-label={`Download CSV: ${title}`}
      disabled={rows.length === 0}
      onClick={() => saveFile(name, new Blob([csvFormat(rows)], { type: 'text/csv' }))}
    >
      <Download /> CSV
    </button>
  );
}
