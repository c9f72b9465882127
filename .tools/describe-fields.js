// Doxygen's filter for the public headers. A field's documentation stands once, in its struct's
// `describe` function, so this repeats it as a comment on the field. Lines keep their numbers.

import { readFileSync } from 'node:fs';

const STRUCT = /^struct [^;]*?\{$.*?^\};/gms;
const DESCRIPTION = /field\("\w+", (\w+),\s*((?:"[^"]*"\s*)+)\)/g;

/** @param {string} struct */
function commented(struct) {
  for (const [, field, literals = ''] of struct.matchAll(DESCRIPTION)) {
    const help = literals.replace(/^"|"\s*"|"\s*$/g, '');
    const declaration = new RegExp(`^  \\S[^(\\n]* ${field}(?: =[^;]*|\\{[^;]*)?;$`, 'm');
    struct = struct.replace(declaration, (line) => `${line}  ///< ${help}`);
  }
  return struct;
}

process.stdout.write(readFileSync(process.argv[2] ?? 0, 'utf8').replace(STRUCT, commented));
