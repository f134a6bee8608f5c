#include "output_file.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstring>
#include <filesystem>
#include <random>

#include "answer/file_names.hpp"
#include "base/error.hpp"
#include "terminal.hpp"

namespace montmort::cli {
namespace {

namespace fs = std::filesystem;

Error unwritable(Fault fault, const std::string& path, int failure) {
    return {fault, fmt::format("cannot write {}: {}", path, std::strerror(failure))};
}

// A link stays, and the file that it leads to is replaced.
fs::path target_of(fs::path path) {
    constexpr int most_links = 40;
    std::error_code ignored;
    for (int i = 0; i < most_links && fs::is_symlink(path, ignored); ++i)
        path = path.parent_path() / fs::read_symlink(path, ignored);
    return path;
}

fs::path folder_of(const fs::path& path) { return path.has_parent_path() ? path.parent_path() : "."; }

// A device or a pipe, which cannot be replaced.
bool is_special(const std::string& path) {
    std::error_code ignored;
    return fs::is_other(path, ignored);
}

bool names_an_input(const fs::path& path) {
    return answer::names_model_file(path) || answer::names_property_file(path.native()) || path.extension() == ".csl";
}

// These give 0 or an errno.

int write_through(const std::string& path, std::string_view text) {
    const int file = open(path.c_str(), O_WRONLY | O_CLOEXEC);
    if (file < 0) return errno;
    const int failure = write_all(file, text);
    close(file);
    return failure;
}

int replace(const fs::path& target, std::string_view text) {
    struct stat old {};
    const bool exists = stat(target.c_str(), &old) == 0;
    const mode_t mode = exists ? old.st_mode & 0777 : 0666;
    const std::string draft = folder_of(target) / fmt::format(".montmort-{:x}{:x}", getpid(), std::random_device()());
    const int file = open(draft.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
    if (file < 0) return errno;
    // Some file systems have no permissions, and that need not cost the user the report.
    if (exists) fchmod(file, mode);
    int failure = write_all(file, text);
    if (failure == 0 && fsync(file) != 0 && errno != EINVAL) failure = errno;
    if (close(file) != 0 && failure == 0) failure = errno;
    if (failure == 0 && rename(draft.c_str(), target.c_str()) != 0) failure = errno;
    if (failure != 0) unlink(draft.c_str());
    return failure;
}

}  // namespace

void check_output(const std::string& path) {
    if (is_special(path)) return;
    const fs::path target = target_of(path);
    if (names_an_input(target))
        throw Error(Fault::usage, fmt::format("--output {} has the name of a model", path),
                    "give a name that ends in .html, or with --svg in .svg");
    std::error_code ignored;
    if (fs::is_directory(target, ignored)) throw unwritable(Fault::usage, path, EISDIR);
    if ((access(target.c_str(), W_OK) != 0 && errno != ENOENT) || access(folder_of(target).c_str(), W_OK | X_OK) != 0)
        throw unwritable(Fault::usage, path, errno);
}

int save_file(const std::string& path, std::string_view text) {
    return is_special(path) ? write_through(path, text) : replace(target_of(path), text);
}

void write_output(const std::string& path, std::string_view text) {
    // Ctrl-C is too late now, and would only leave the draft behind.
    if (!is_special(path)) std::signal(SIGINT, SIG_IGN);
    if (const int failure = save_file(path, text)) throw unwritable(Fault::limit, path, failure);
}

}  // namespace montmort::cli
