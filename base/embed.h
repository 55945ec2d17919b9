// Puts files inside the executable.
#pragma once

#include <cstddef>

#include "absl/strings/string_view.h"

// BRETT_EMBED(my_file), outside any namespace, includes the file "my.file" that brett_embed() in
// CMake has tied to this source file. Its hash stands in a comment for compiler caches to see.
// NOLINTBEGIN(bugprone-macro-parentheses): `name` is pasted into identifiers.
#define BRETT_EMBED(name)                                   \
  asm("/* " BRETT_HASH_##name                               \
      " */\n"                                               \
      ".pushsection .rodata\n.balign 64\n"                  \
      ".globl brett_" #name "_begin, brett_" #name          \
      "_end\n"                                              \
      "brett_" #name "_begin: .incbin \"" BRETT_PATH_##name \
      "\"\n"                                                \
      "brett_" #name "_end:\n.popsection");                 \
  extern "C" const char brett_##name##_begin[], brett_##name##_end[];

// The file's contents, aligned to 64 bytes.
#define BRETT_EMBEDDED(name)              \
  absl::string_view(brett_##name##_begin, \
                    static_cast<size_t>(brett_##name##_end - brett_##name##_begin))
// NOLINTEND(bugprone-macro-parentheses)
