#pragma once

// The fitted constants. Each function stands in the file of its name, which bench/fit generates.

#include <vector>

#include "restoration/collaborative/recipe.h"
#include "restoration/inpainting/schedule.h"
#include "restoration/noise/level.h"
#include "restoration/noise/network.h"
#include "restoration/scale_rule.h"

namespace atomsmith::restoration::fitted {

LevelPrior level_prior();
std::vector<Layer> noise_network();
ScaleRules scale_rules();
Recipes recipes();
InpaintingSchedule inpainting_schedule();

}  // namespace atomsmith::restoration::fitted
