// The subcommands of `brett` and their options, in groups.
#pragma once

#include "flags/command_line.h"

namespace brett::cli {

// play, and the commands that take an INPUT.
void AddGameCommands(CommandLine& line);
// serve, web, and the engines for GUIs.
void AddServingCommands(CommandLine& line);
void AddMatchCommands(CommandLine& line);

}  // namespace brett::cli
