#pragma once

#include "base/archive.h"
#include "learning/engine/checkpoint.h"

namespace atomsmith::learning {

/// Reads the body of a checkpoint of version 1 or 2, which has one state with the fields of all
/// learners. Version 1 only lacks some of them.
template <class T>
Checkpoint<T> migrate_version_2(ArchiveReader& body);

}  // namespace atomsmith::learning
