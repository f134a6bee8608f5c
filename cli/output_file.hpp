#pragma once

#include <string>
#include <string_view>

// The file of --output.
namespace montmort::cli {

// Refuses, before the work is done, a path that could not take the result or that holds a model.
void check_output(const std::string& path);

// A file is replaced whole or not at all. It gives 0, or the errno that stopped it.
int save_file(const std::string& path, std::string_view text);

// The same as the last step of a command. Throws an Error if it fails.
void write_output(const std::string& path, std::string_view text);

}  // namespace montmort::cli
