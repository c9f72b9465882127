import { Check, Copy } from 'lucide-preact';
import { useMemo, useState } from 'preact/hooks';
import { highlight } from 'sugar-high';

function literal(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(literal).join(', ')}]`;
  return typeof value === 'string' ? `'${value}'` : String(value);
}

/** Options as a programmer would write them, one to a line. */
export function optionsSource(options: object): string {
  const lines = Object.entries(options)
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => `  ${name}: ${literal(value)},\n`);
  return `{\n${lines.join('')}}`;
}

export function CodeSample({ code }: { code: string }) {
  const [copied, setCopied] = useState<string>();
  // The highlighter escapes the text.
  const html = useMemo(() => highlight(code), [code]);
  const copy = () => void navigator.clipboard.writeText(code).then(() => setCopied(code));
  return (
    <section class="code-sample">
      <header>
        <h2>The same in JavaScript</h2>
        <button class="quiet" onClick={copy}>
          {copied === code ? <Check /> : <Copy />} {copied === code ? 'Copied' : 'Copy'}
        </button>
      </header>
      <pre tabIndex={0}>
        <code dangerouslySetInnerHTML={{ __html: html }} />
      </pre>
    </section>
  );
}
