// The games that Brett plays.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "engine/core/game.h"
#include "engine/core/simd.h"

namespace brett {

// Thread-safe. It must outlive all Rules that it has made.
class Registry {
 public:
  // Each of `weights_files` replaces the built-in evaluation of the game that it was trained for.
  static absl::StatusOr<std::unique_ptr<const Registry>> Create(
      const std::vector<std::string>& weights_files = {});

  // Gives every later registry one more game. It is for programs that link the engine, before they
  // start a thread. Always true, so that it can initialise a constant.
  using NewGameType = std::unique_ptr<GameType> (*)(Simd simd);
  static bool Add(NewGameType make);

  Simd simd() const { return simd_; }
  const std::vector<std::unique_ptr<GameType>>& types() const { return types_; }

  // Case-blind. An empty name means the first game.
  absl::StatusOr<const GameType*> Find(absl::string_view name) const;

  // Case-blind in the names of the game and of its options.
  absl::StatusOr<std::shared_ptr<const Rules>> NewRules(absl::string_view game_type,
                                                        const Options& options) const;

 private:
  explicit Registry(Simd simd);
  absl::Status LoadWeights(absl::string_view bytes);

  Simd simd_;
  std::vector<std::unique_ptr<GameType>> types_;
};

}  // namespace brett
