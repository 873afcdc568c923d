// A survey's rows as text.
#pragma once

#include "apps/survey/store.hpp"

namespace whowins::apps::survey {

enum class ExportFormat : u8 { Text, Csv, Jsonl };

// Both need: the store has a heading.
void export_rows(Store& store, ExportFormat format, FunctionRef<void(std::string_view)> print);
// How many games have each status, and what would take the open ones further.
std::string summary_of(Store& store);

// Quoted as RFC 4180 has it, and with a ' before what a spreadsheet would take for a formula.
std::string csv_cell(std::string_view text);

}  // namespace whowins::apps::survey
