/** The base of every error that the library raises. An aborted call rejects with its own reason. */
export class AtomsmithError extends Error {
  override name = 'AtomsmithError';
}

/** An argument or option broke a rule. */
export class InvalidArgumentError extends AtomsmithError {
  override name = 'InvalidArgumentError';

  constructor(
    /** Its name, with which the message begins. */
    readonly argument: string,
    problem: string,
  ) {
    super(`${argument} ${problem}`);
  }
}

/** A checkpoint is damaged, or comes from a newer release. */
export class FormatError extends AtomsmithError {
  override name = 'FormatError';
}

/** A call needed more memory than WebAssembly can have. Later calls are not affected. */
export class OutOfMemoryError extends AtomsmithError {
  override name = 'OutOfMemoryError';

  constructor() {
    super(
      'out of memory: WebAssembly has at most 4 GB, and 2 GB for one array. ' +
        'Use less data, fewer atoms or a Float32Array.',
    );
  }
}
