// The .npy format, written from its specification and sharing nothing with the command's reader.

const accessors = {
  b1: 'Uint8',
  u1: 'Uint8',
  u2: 'Uint16',
  u4: 'Uint32',
  u8: 'BigUint64',
  i1: 'Int8',
  i2: 'Int16',
  i4: 'Int32',
  i8: 'BigInt64',
  f2: 'Float16',
  f4: 'Float32',
  f8: 'Float64',
};

export const numberTypes = Object.keys(accessors);

export function npyHeader(dictionary, version = 1) {
  const length = Buffer.alloc(version === 1 ? 2 : 4);
  length.writeUInt16LE(dictionary.length + 1);
  const magic = Buffer.from([0x93, ...Buffer.from('NUMPY'), version, 0]);
  return Buffer.concat([magic, length, Buffer.from(`${dictionary}\n`)]);
}

export function describeArray(type, shape, fortran = false) {
  const order = fortran ? 'True' : 'False';
  return `{'descr': '${type}', 'fortran_order': ${order}, 'shape': (${shape.join(', ')},), }`;
}

const shapeOf = (nested) => (Array.isArray(nested) ? [nested.length, ...shapeOf(nested[0])] : []);

/** The bytes of a nested array. */
export function toNpy(nested, type = '<f8', { fortran = false, version = 1 } = {}) {
  const shape = shapeOf(nested);
  const values = nested.flat(Infinity);
  const size = Number(type.slice(2));
  const accessor = accessors[type.slice(1)];
  const data = new DataView(new ArrayBuffer(values.length * size));
  values.forEach((value, position) => {
    let [place, rest] = [0, position];
    for (const extent of shape.toReversed()) {
      place = place * extent + (rest % extent);
      rest = Math.floor(rest / extent);
    }
    const number = accessor.startsWith('Big') ? BigInt(value) : value;
    data[`set${accessor}`]((fortran ? place : position) * size, number, type[0] !== '>');
  });
  const header = npyHeader(describeArray(type, shape, fortran), version);
  return Buffer.concat([header, Buffer.from(data.buffer)]);
}

/** The type, the shape, and the values both flat and as one array for each first index. */
export function fromNpy(bytes) {
  const start = 10 + bytes.readUInt16LE(8);
  const header = /^{'descr': '(.+)', 'fortran_order': False, 'shape': \((.*)\), } *\n$/;
  const [, type, extents] = header.exec(bytes.toString('latin1', 10, start));
  const shape = extents.match(/\d+/g).map(Number);
  const size = Number(type.slice(2));
  const count = shape.reduce((product, extent) => product * extent, 1);
  if (start % 64 !== 0 || bytes.length !== start + count * size) throw new Error('bad length');
  const data = new DataView(bytes.buffer, bytes.byteOffset + start);
  const read = data[`get${accessors[type.slice(1)]}`].bind(data);
  const values = Array.from({ length: count }, (_, i) => Number(read(i * size, true)));
  const width = count / shape[0];
  const rows = Array.from({ length: shape[0] }, (_, i) => values.slice(i * width, (i + 1) * width));
  return { type, shape, values, rows };
}
