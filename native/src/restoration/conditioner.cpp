#include "restoration/conditioner.h"

#include <cmath>

#include "arrays/filters.h"
#include "arrays/gaps.h"
#include "arrays/tiles.h"
#include "restoration/noise/stabiliser.h"

namespace atomsmith::restoration {

using namespace arrays;

Conditioner::Conditioner(const Pyramid& pyramid, int level, const NoiseModel& model,
                         const ScaleRules& rules, float boost)
    : pyramid_(pyramid), level_(level), model_(model), plan_(plan_level(model, level, rules)) {
  for (PlanePlan& plane : plan_.planes) plane.deviation *= boost;
  // A coarser sample is the mean of more counts, so one photon is less of it.
  const float floor = std::ldexp(rules.photon_floor, -level * pyramid.box(0).rank());
  for (const ChannelNoise& channel : model.channels) {
    const bool clipped = channel.limits.low || channel.limits.high;
    stabilisers_.push_back(channel.level.empty() ? Curve() : stabiliser(channel, floor));
    restorers_.push_back(clipped ? unclipping(channel) : stabilisers_.back().inverse());
  }
}

Region Conditioner::samples(const Box& part, const Job& job) const {
  const std::vector<Units> units = model_.units();
  Region region = assemble(part, std::ssize(units), job,
                           [&](const Box& slab) { return pyramid_.read(level_, slab, units); });
  if (pyramid_.raster().has_gaps()) fill_gaps(region);
  return region;
}

void Conditioner::filter(Region& region, float sign, const Job& job) const {
  for (Index p = 0; p < region.channels(); ++p) {
    const PlanePlan& plan = plan_.planes[p];
    Plane& plane = region.planes[p];
    for (int axis = 0; axis < std::ssize(plan.whitening); ++axis) {
      const double t = sign * plan.whitening[axis];
      const auto response = [&](double frequency) {
        return std::exp(t * (1 - std::cos(frequency)));
      };
      plane = convolved(plane, region.box, axis, taps_for(3, response), job);
    }
    if (plan.deviation != 1) plane *= std::pow(plan.deviation, -sign);
  }
}

Region Conditioner::whitened(const Region& samples, const Job& job) const {
  Region region = Region::blank(samples.box, samples.channels());
  for_each_band(region.box.lines(), job.at_start(), [&](int top, int height) {
    for (Index c = 0; c < region.channels(); ++c) {
      auto band = region.planes[c].middleRows(top, height);
      band = samples.planes[c].middleRows(top, height);
      if (!stabilisers_[c].empty()) stabilisers_[c].apply(band);
    }
  });
  to_opponent(region.planes, job.at_start());
  filter(region, 1, job.at_start());
  return region;
}

Plane Conditioner::deviations(const Region& samples, const Job& job) const {
  const Box& box = samples.box;
  if (model_.is_white()) return Plane::Ones(box.lines(), box[0].size);
  // On a grid of a quarter of the size, where the brightness is that of about a patch.
  Region mean{box, {samples.planes[0] / samples.channels()}};
  for (Index c = 1; c < samples.channels(); ++c)
    mean.planes[0] += samples.planes[c] / samples.channels();
  const Box half = box.halved();
  Region coarse = halved(halved(mean, half, job), half.halved(), job);
  std::vector<float> sizes;
  for (int axis = 0; axis < box.rank(); ++axis) {
    sizes.push_back(static_cast<float>(pyramid_.box(level_)[axis].size) / 4);
  }
  auto values = coarse.planes[0].reshaped<Eigen::RowMajor>();
  const Eigen::ArrayXXf positions = positions_in(coarse.box, sizes).max(-1).min(1);
  values = model_.shared_deviations(values, monomials_of(positions)).log();
  return doubled(doubled(coarse, half, job), box, job).planes[0].exp();
}

Region Conditioner::unwhitened(Planes noise, const Region& samples, const Job& job) const {
  Region region{samples.box, std::move(noise)};
  filter(region, -1, job.at_start());
  from_opponent(region.planes, job.at_start());
  for_each_band(region.box.lines(), job.at_start(), [&](int top, int height) {
    for (Index c = 0; c < region.channels(); ++c) {
      if (restorers_[c].empty()) continue;
      const auto noisy = samples.planes[c].middleRows(top, height);
      Plane clean = noisy;
      if (!stabilisers_[c].empty()) stabilisers_[c].apply(clean);
      clean -= region.planes[c].middleRows(top, height);
      restorers_[c].apply(clean);
      region.planes[c].middleRows(top, height) = noisy - clean;
    }
  });
  return region;
}

}  // namespace atomsmith::restoration
