#include "engine/core/registry.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "base/files.h"
#include "base/status.h"
#include "base/text.h"
#include "engine/hatt/game.h"
#include "engine/othello/game.h"
#include "engine/support/weights_file.h"

namespace brett {

namespace {

std::vector<Registry::NewGameType>& Makers() {
  static std::vector<Registry::NewGameType> makers = {
      othello::NewGameType,
      hatt::NewGameType,
  };
  return makers;
}

}  // namespace

bool Registry::Add(NewGameType make) {
  Makers().push_back(make);
  return true;
}

Registry::Registry(Simd simd) : simd_(simd) {
  for (const NewGameType make : Makers()) types_.push_back(make(simd));
}

absl::StatusOr<std::unique_ptr<const Registry>> Registry::Create(
    const std::vector<std::string>& weights_files) {
  BRETT_ASSIGN_OR_RETURN(const Simd simd, ChooseSimd());
  std::unique_ptr<Registry> registry(new Registry(simd));
  for (const std::string& path : weights_files) {
    BRETT_ASSIGN_OR_RETURN(const std::string bytes, ReadFile(path, kMaxWeightsFileBytes));
    BRETT_RETURN_IF_ERROR(WithContext(path, registry->LoadWeights(bytes)));
  }
  return registry;
}

absl::Status Registry::LoadWeights(absl::string_view bytes) {
  BRETT_ASSIGN_OR_RETURN(const WeightsFile file, UnpackWeights(bytes));
  for (const auto& type : types_) {
    if (type->Info().name == file.game) return type->LoadWeights(file);
  }
  return absl::InvalidArgumentError(
      absl::StrCat("weights for an unknown game, ", Quote(file.game)));
}

absl::StatusOr<const GameType*> Registry::Find(absl::string_view name) const {
  std::string known;
  for (const auto& type : types_) {
    if (name.empty() || absl::EqualsIgnoreCase(name, type->Info().name)) return type.get();
    absl::StrAppend(&known, " ", type->Info().name);
  }
  return WithDetail(
      absl::InvalidArgumentError(absl::StrCat("unknown game ", Quote(name), "; known:", known)),
      {.reason = "UNKNOWN_GAME_TYPE"});
}

absl::StatusOr<std::shared_ptr<const Rules>> Registry::NewRules(absl::string_view game_type,
                                                                const Options& options) const {
  BRETT_ASSIGN_OR_RETURN(const GameType* type, Find(game_type));
  const auto refuse = [](absl::string_view message) {
    return WithDetail(absl::InvalidArgumentError(message), {.reason = "INVALID_RULES"});
  };
  const GameInfo& info = type->Info();
  Options known_options;
  for (const auto& [typed_name, value] : options) {
    const std::string name = absl::AsciiStrToLower(typed_name);
    if (std::ranges::count(info.options, name, &GameInfo::Option::name) == 0) {
      std::string known;
      for (const GameInfo::Option& option : info.options) absl::StrAppend(&known, " ", option.name);
      return refuse(absl::StrCat(info.name, " has no option ", Quote(name), "; known:", known));
    }
    if (!known_options.emplace(name, value).second) {
      return refuse(absl::StrCat("the option ", name, " is given twice"));
    }
  }
  auto rules = type->NewRules(known_options);
  return rules.ok() ? rules : refuse(rules.status().message());
}

}  // namespace brett
