// In a table the context word stands once, in the header, and the numbers far below it.
import { nationalIdChecks } from './national-ids.js';

const COLUMNS: [heading: RegExp, check: keyof typeof nationalIdChecks][] = [
  [/^(?:ssn|social)/i, 'us-ssn'],
  [/^cpf/i, 'br-cpf'],
  [/^cnpj/i, 'br-cnpj'],
  [/^dni/i, 'es-dni'],
  [/^bsn/i, 'nl-bsn'],
  [/^pesel/i, 'pl-pesel'],
  [/^personnummer/i, 'se-personnummer'],
  [/^tckn/i, 'tr-kimlik'],
  [/^nhs/i, 'uk-nhs'],
  [/^nino/i, 'uk-nino'],
  [/^tfn/i, 'au-tfn'],
  [/^aadha/i, 'in-aadhaar'],
  [/^nric/i, 'sg-nric'],
];

/** The table begins at the column's heading, so cells are counted from the right. */
export function isIdColumn(table: string): boolean {
  const column = COLUMNS.find(([heading]) => heading.test(table));
  if (!column) return false;
  const [, check] = column;
  const [headings, ...rows] = table
    // In a JSON string, the last row runs on into what follows it.
    .replace(/"(?:\}|, ?"\w+":).*/g, '')
    .split('\n')
    .map((line) => line.replace(/"[^",;\t]*[,;] [^"]*"/g, '').split(/[,;\t]/));
  const ids = rows.filter((cells) => nationalIdChecks[check](cells.at(-headings.length) ?? ''));
  return ids.length >= 2 && ids.length * 2 > rows.length;
}
