#include "recipe.h"

#include <filesystem>
#include <fstream>
#include <nlohmann/json.hpp>

namespace atomsmith::bench {
namespace {

void write_file(const std::filesystem::path& path, std::span<const std::byte> bytes) {
  std::ofstream file;
  file.exceptions(std::ios::failbit | std::ios::badbit);
  file.open(path, std::ios::binary);
  file.write(reinterpret_cast<const char*>(bytes.data()), std::ssize(bytes));
  file.close();
}

}  // namespace

void Recipe::write(const std::string& folder, const std::vector<std::string>& runners) const {
  nlohmann::json recipe{{"call", call_}, {"runners", runners}};
  recipe["options"] = nlohmann::json::object();
  for (const auto& [name, value] : options_) {
    std::visit([&](const auto& held) { recipe["options"][name] = held; }, value);
  }
  for (const auto& [name, type, shape, bytes] : arrays_) {
    nlohmann::json& list = recipe["arrays"][name];
    const std::string file = name + std::to_string(list.size()) + ".bin";
    list.push_back({{"file", file}, {"type", type}, {"shape", shape}});
    write_file(std::filesystem::path(folder) / file, bytes);
  }
  const std::string text = recipe.dump();
  write_file(std::filesystem::path(folder) / "recipe.json", std::as_bytes(std::span(text)));
}

}  // namespace atomsmith::bench
