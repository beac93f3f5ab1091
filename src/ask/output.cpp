#include "ask/output.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <set>
#include <system_error>

#include "support/error.hpp"

namespace oddsmith {

namespace fs = std::filesystem;

namespace {

// Standard output or error, if that is where the file leads, and otherwise -1.
int stream_to(const struct stat& file) {
    for (const int descriptor : {STDOUT_FILENO, STDERR_FILENO}) {
        struct stat stream{};
        if (fstat(descriptor, &stream) == 0 && stream.st_dev == file.st_dev &&
            stream.st_ino == file.st_ino)
            return descriptor;
    }
    return -1;
}

}  // namespace

void check_destinations(const Files& sources, const std::string& input,
                        const std::vector<std::optional<std::string>>& files,
                        std::string_view noun) {
    std::set<fs::path> taken;
    for (const std::optional<std::string>& file : files) {
        if (file && !sources.has_disk()) throw InputError("no file can be written from here");
        std::error_code unknown;
        if (!file || (fs::exists(*file, unknown) && !fs::is_regular_file(*file, unknown))) continue;
        if (fs::equivalent(*file, input, unknown))
            throw InputError(
                fmt::format("writing to '{}' would replace the {} itself", *file, noun),
                "pick another name");
        if (!taken.insert(fs::weakly_canonical(fs::absolute(*file, unknown), unknown)).second)
            throw InputError(fmt::format("two outputs would both be written to '{}'", *file));
    }
}

Output::Output(std::optional<std::string> path) : path_(std::move(path)) {
    // A bad path is better found before the work than after it.
    open();
    if (!draft_.empty()) discard();
}

Output::~Output() { discard(); }

void Output::open() {
    if (!path_) {
        descriptor_ = STDOUT_FILENO;
        return;
    }
    struct stat old{};
    const bool exists = stat(path_->c_str(), &old) == 0;
    const bool is_special = exists && !S_ISREG(old.st_mode);
    // To replace the file behind /dev/stdout would lose all else that is written there.
    descriptor_ = exists && !is_special ? stream_to(old) : -1;
    if (descriptor_ >= 0) return;

    std::error_code missing;
    if (const fs::path real = fs::canonical(*path_, missing); !missing && !is_special)
        path_ = real.string();
    const std::string name = is_special ? *path_ : fmt::format("{}.{}.part", *path_, getpid());
    descriptor_ = ::open(name.c_str(), is_special ? O_WRONLY : O_WRONLY | O_CREAT | O_EXCL, 0666);
    if (descriptor_ < 0) fail();
    if (is_special) return;
    draft_ = name;
    if (exists) fchmod(descriptor_, old.st_mode & ACCESSPERMS);  // a private file stays private
}

void Output::write(std::string_view text) {
    if (descriptor_ < 0) open();
    while (!text.empty()) {
        const ssize_t written = ::write(descriptor_, text.data(), text.size());
        if (written < 0 && errno != EINTR) fail();
        if (written > 0) text.remove_prefix(static_cast<std::size_t>(written));
    }
}

void Output::finish() {
    if (draft_.empty() || !path_) return;
    if (fsync(descriptor_) != 0 || std::rename(draft_.c_str(), path_->c_str()) != 0) fail();
    draft_.clear();
}

void Output::discard() {
    if (descriptor_ > STDERR_FILENO) close(descriptor_);
    if (!draft_.empty()) unlink(draft_.c_str());
    descriptor_ = -1;
    draft_.clear();
}

void Output::fail() const {
    throw InputError(fmt::format("cannot write to {}: {}",
                                 path_ ? "'" + *path_ + "'" : "standard output",
                                 std::generic_category().message(errno)));
}

}  // namespace oddsmith
