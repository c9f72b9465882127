import { LearnerName } from '../charts/learners';
import { Card } from './card';
import { CsvButton } from './download';
import { orDash } from './format';

export interface Column<Row> {
  title: string;
  /** The column's name in the CSV file, with its unit. */
  key: string;
  value: (row: Row) => number | undefined;
  format: (value: number) => string;
}

interface Props<Row> {
  title: string;
  caption: string;
  rows: Row[];
  columns: Column<Row>[];
}

/** A table of figures with a row for each learner. */
export function DataTable<Row extends { algorithm: string }>(props: Props<Row>) {
  const { title, caption, rows, columns } = props;
  const records = rows.map((row) => ({
    algorithm: row.algorithm,
    ...Object.fromEntries(columns.map(({ key, value }) => [key, value(row)])),
  }));
  return (
    <Card title={title} caption={caption} action={<CsvButton title={title} rows={records} />}>
      <table>
        <thead>
          <tr>
            <th scope="col">Learner</th>
            {columns.map((column) => (
              <th key={column.key} scope="col">
                {column.title}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr key={row.algorithm}>
              <th scope="row">
                <LearnerName algorithm={row.algorithm} />
              </th>
              {columns.map(({ key, value, format }) => (
                <td key={key}>{orDash(value(row), format)}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </Card>
  );
}
