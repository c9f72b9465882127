#pragma once

/// @mainpage Dictionary learning, sparse coding and denoising. Start with atomsmith::encode,
/// atomsmith::learn, atomsmith::denoise or atomsmith::inpaint. Including `atomsmith/atomsmith.h`
/// brings in all of them.

// The whole library.

#include "atomsmith/blocks.h"
#include "atomsmith/codes.h"
#include "atomsmith/denoise.h"
#include "atomsmith/denoising_experiment.h"
#include "atomsmith/describe.h"
#include "atomsmith/encode.h"
#include "atomsmith/error.h"
#include "atomsmith/execution.h"
#include "atomsmith/image.h"
#include "atomsmith/impute.h"
#include "atomsmith/inpaint.h"
#include "atomsmith/learn.h"
#include "atomsmith/learn_options.h"
#include "atomsmith/matrix.h"
#include "atomsmith/recovery.h"
#include "atomsmith/rounding.h"
#include "atomsmith/signals.h"
#include "atomsmith/synthetic.h"
#include "atomsmith/text.h"
