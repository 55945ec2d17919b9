// The store's tables, and the steps that lead there from every earlier release's.
#pragma once

#include <string>
#include <vector>

#include "daemon/store/database.h"

namespace brett::daemon {

// The statements that raise the schema's version by one.
using Migration = std::vector<std::string>;

// From an empty database on, so their number is the current version. Released ones never change.
std::vector<Migration> SchemaMigrations(const SqlDialect& dialect);

// 0 if the database holds nothing of Brett's. An error if it is above `newest`.
absl::StatusOr<int> ReadSchemaVersion(Connection& connection, int newest);

// Applies those that the database lacks, all or none. `begin` starts a transaction that may write.
absl::Status Migrate(Connection& connection, const std::vector<Migration>& migrations,
                     const std::string& begin);

}  // namespace brett::daemon
