// Puts a file inside the executable.
#pragma once

#include <cstddef>

#include "absl/strings/string_view.h"

// Defines `absl::string_view name()`, the 64-byte aligned contents of a file. Use it
// outside any namespace, in a source file that brett_embed() in CMake has tied to that file.
// NOLINTBEGIN(bugprone-macro-parentheses): `name` is pasted into identifiers.
#define BRETT_EMBED(name)                                                                          \
  asm("/* " BRETT_EMBEDDED_HASH                                                                    \
      " */\n.pushsection .rodata\n.balign 64\n"                                                    \
      ".globl brett_" #name "_begin, brett_" #name                                                 \
      "_end\n"                                                                                     \
      "brett_" #name "_begin: .incbin \"" BRETT_EMBEDDED_FILE                                      \
      "\"\n"                                                                                       \
      "brett_" #name "_end:\n.popsection");                                                        \
  extern "C" const char brett_##name##_begin[], brett_##name##_end[];                              \
  static absl::string_view name() {                                                                \
    return {brett_##name##_begin, static_cast<size_t>(brett_##name##_end - brett_##name##_begin)}; \
  }
// NOLINTEND(bugprone-macro-parentheses)
