#include "base/crc32.h"

#include <numeric>

#include "support/matrices.h"

namespace atomsmith {
namespace {

TEST(Crc32, HasTheStandardCheckValue) {
  const std::vector<std::uint8_t> digits{'1', '2', '3', '4', '5', '6', '7', '8', '9'};
  EXPECT_EQ(crc32(digits), 0xcbf43926);
}

TEST(Crc32, AgreesWithTheBitwiseDefinitionAtEveryLength) {
  Random random(1);
  std::vector<std::uint8_t> bytes;
  for (std::uint32_t remainder = ~0U; bytes.size() < 100;) {
    ASSERT_EQ(crc32(bytes), ~remainder) << bytes.size();
    remainder ^= bytes.emplace_back(random.below(256));
    for (int bit = 0; bit < 8; ++bit) remainder = remainder / 2 ^ remainder % 2 * 0xedb88320;
  }
}

}  // namespace
}  // namespace atomsmith
