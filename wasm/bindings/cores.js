/* global addToLibrary, Module */

// Emscripten counts all of the machine's processors, even those that this process may not use.
addToLibrary({ emscripten_num_logical_cores: () => Module.cores });
