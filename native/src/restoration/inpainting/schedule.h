#pragma once

namespace atomsmith::restoration {

/// How the guess in a hole is refined, stage by stage.
struct InpaintingSchedule {
  // The least weight of an atom, in units of the tile's detail, in the first stage and the last.
  float first_threshold;
  float last_threshold;

  // Going past each round's estimate, and on in the last direction, saves rounds.
  float over_relaxation;
  float momentum;
};

}  // namespace atomsmith::restoration
